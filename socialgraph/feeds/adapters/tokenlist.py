"""Any Token List, by its URL. Real lists break the schema and keep stale timestamps, so neither is used."""

from collections.abc import AsyncIterator
from typing import Any

import httpx
from pydantic import BaseModel

from generators.contract.errors import ExternalFetchError
from generators.transport.config import Config
from generators.transport.guard import check_url
from generators.transport.provider import Provider
from socialgraph.feeds.entries import Text, page_of, token_of
from socialgraph.feeds.feed import BadSource, Feed, Page, Row, Visit
from socialgraph.intake.listing import ListedText

DEFAULT_URL = "https://tokens.uniswap.org"
MAX_URL = 500
# The keys of `extensions` that hold links by custom, with the platform that each names.
LINK_KEYS = {
    **dict.fromkeys(("website", "medium", "facebook", "blog", "linkedin")),
    "twitter": "x",
    **dict.fromkeys(("telegram", "tgann", "tggroup"), "telegram"),
    **{name: name for name in ("discord", "github", "reddit", "instagram", "youtube", "tiktok")},
}

PROVIDER = Provider(
    name="tokenlist", origin=None, pace="1/second", redirects=5, timeout=120, max_bytes=32_000_000
)


class Entry(BaseModel):
    chainId: int | str
    address: str
    name: Text = ""
    symbol: Text = ""
    extensions: dict[str, Text] | None = None


class File(BaseModel):
    tokens: list[Any]


def read(entry: Entry) -> list[Row]:
    given = (entry.extensions or {}).items()
    urls = [ListedText(text, LINK_KEYS[key]) for key, text in given if key in LINK_KEYS]
    return [Row(token_of(entry.chainId, entry.address, entry.name, entry.symbol, urls))]


class TokenList(Feed):
    name = "tokenlist"
    label = "Token List"
    standing = "open format"
    gives = "Every token of one published list: Uniswap's, unless another is named."
    keyword_hint = "The URL of the list."

    def provider(self, config: Config) -> Provider:
        return PROVIDER

    def keyword(self, text: str) -> str:
        try:
            url = httpx.URL(text)
            check_url(url)
        except (ValueError, httpx.InvalidURL, ExternalFetchError):
            url = httpx.URL()
        if not url.host or url.userinfo or len(text) > MAX_URL:
            raise BadSource(
                "A list's URL starts with https:// or http://, names a public host on the usual port, "
                f"holds no password and has at most {MAX_URL} characters."
            )
        return "" if str(url).rstrip("/") == DEFAULT_URL else str(url)

    async def pages(self, visit: Visit) -> AsyncIterator[Page]:
        yield page_of((await visit.get(visit.keyword or DEFAULT_URL)).read(File).tokens, Entry, read)
