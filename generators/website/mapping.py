"""A page's markup as a content."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice

import ada_url

from generators import router
from generators.contract.errors import unreadable
from generators.contract.objects import Content
from generators.contract.text import MAX_OUTBOUND_URLS
from generators.normaliser import normalise
from generators.routing import fold_spacing, site_of
from generators.transport.reply import from_json
from generators.website.client import File
from generators.website.fields import FileData, PageData
from generators.website.markup import Markup
from generators.website.replies import Linktree

MAX_TITLE = 300
MAX_DESCRIPTION = 2_000
MAX_ADDRESSES = 5
ADDRESS_REACH = 300_000

_HOST = re.compile(r"(?:https?:)?//([\w.-]+)", re.IGNORECASE)
_DATE_PUBLISHED = re.compile(r'"datePublished"\s*+:\s*+"([^"]{10,40})"')
# EVM and Solana. What may stand on either side keeps stretches of base64 out.
_ADDRESS = re.compile(r"""[>\s:"'/=](0x[0-9a-fA-F]{40}|[1-9A-HJ-NP-Za-km-z]{43,44})(?![\w+/=-])""", re.ASCII)


def page(key: str, url: str, final_url: str, markup: Markup) -> Content:
    meta = markup.meta
    title = meta.get("og:title") or meta.get("twitter:title") or markup.title
    description = meta.get("og:description") or meta.get("twitter:description") or meta.get("description", "")
    return Content(
        platform="website",
        platform_key=key,
        subtype="page",
        url=url,
        title=fold_spacing(title)[:MAX_TITLE],
        text=fold_spacing(description)[:MAX_DESCRIPTION],
        published_at=_published(markup),
        outbound_urls=_linktree_links(final_url, markup) + _social_links(markup),
        metrics={},
        data=PageData(
            final_url=normalise(final_url),
            canonical_url=_canonical(final_url, markup),
            site_name=fold_spacing(meta.get("og:site_name", ""))[:MAX_TITLE] or None,
            crypto_addresses=_addresses(markup),
        ),
    )


def file(key: str, url: str, final_url: str, found: File) -> Content:
    return Content(
        platform="website",
        platform_key=key,
        subtype="file",
        url=url,
        title=None,
        text=None,
        published_at=None,
        outbound_urls=(),
        metrics={},
        data=FileData(final_url=normalise(final_url), media_type=fold_spacing(found.media_type)[:MAX_TITLE]),
    )


def is_social(url: str) -> bool:
    host = _HOST.match(url)
    return host is not None and site_of(host[1][-255:].lower())[0] != "website"


def _social_links(markup: Markup) -> list[str | None]:
    """A share button's intent is about this page, not something that the page points to."""
    links = islice(filter(is_social, dict.fromkeys(markup.links)), 2 * MAX_OUTBOUND_URLS)
    found = (router.classify(f"https:{link}" if link[0] == "/" else link) for link in links)
    return [each.url for each in found if each.target and each.source_type != "x_intent"]


def _linktree_links(final_url: str, markup: Markup) -> list[str | None]:
    if not (markup.next_data and re.match(r"https?://(?:www\.)?linktr\.ee/[^/?]+/?(?:\?|$)", final_url)):
        return []
    if (tree := from_json(Linktree, markup.next_data.encode())) is None:
        raise unreadable("changed_shape")
    return [link.url for link in tree.links + tree.social_links][:MAX_OUTBOUND_URLS]


def _canonical(final_url: str, markup: Markup) -> str | None:
    if claimed := markup.canonical or markup.meta.get("og:url"):
        with suppress(ValueError):
            return normalise(ada_url.join_url(ada_url.join_url(final_url, markup.base), claimed))
    return None


def _published(markup: Markup) -> datetime | None:
    linked = _DATE_PUBLISHED.search("".join(markup.linked_data))
    for text in (markup.meta.get("article:published_time"), linked and linked[1]):
        with suppress(ValueError, OverflowError):
            time = datetime.fromisoformat(text or "")
            return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)
    return None


def _addresses(markup: Markup) -> list[str]:
    found = _ADDRESS.findall(" ".join(markup.visible), 0, ADDRESS_REACH)
    return list(dict.fromkeys(each.lower() if each[0] == "0" else each for each in found))[:MAX_ADDRESSES]
