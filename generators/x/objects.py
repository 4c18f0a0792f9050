"""X's objects, made in one place so that every path and provider gives the same (R-18)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urlencode

from generators.contract.generator import Absent
from generators.contract.objects import Account, Content, Mention
from generators.contract.text import links_in, tidy
from generators.routing import fold_text
from generators.x.fields import AccountData, AccountMetrics, PostData, PostMetrics
from generators.x.times import time_of

# Posts are keyed by their bare id, so nothing with a prefix can be taken for one.
TREND = "trend:"
TEXT = "text:"


@dataclass(frozen=True, slots=True)
class Named:
    """An account of which too little came to make an object."""

    id: str
    handle: str | None


@dataclass(frozen=True, slots=True)
class Post:
    content: Content
    author: Account | Named
    # What it quotes or reposts: whole, only its id, or known to be unavailable.
    original: "Post | str | Absent | None"


def account(
    *,
    id: str,
    handle: str,
    name: str,
    bio: str,
    created_at: datetime,
    private: bool,
    website: str | None,
    location: str | None,
    verified: str | None,
    metrics: AccountMetrics,
) -> Account:
    return Account(
        platform="x",
        platform_key=id,
        url=f"https://x.com/{handle}",
        handle=handle,
        name=name,
        bio=bio,
        created_at=created_at,
        private=private,
        outbound_urls=[website, *links_in(bio)],
        metrics=metrics,
        data=AccountData(location=tidy(location), verified=verified),
    )


def tweet(
    *,
    id: str,
    text: str,
    published_at: datetime,
    links: Sequence[str],
    mentions: Iterable[tuple[str | None, str | None]],
    reply_to: str | None,
    metrics: PostMetrics,
) -> Content:
    return Content(
        platform="x",
        platform_key=id,
        subtype="tweet",
        url=_post_url(id),
        title=None,
        text=text,
        published_at=published_at,
        mentions=tuple(Mention(key, handle) for key, handle in dict(mentions).items() if key),
        outbound_urls=links,
        metrics=metrics,
        data=PostData(reply_to=reply_to or None),
    )


def repost(id: str) -> Content:
    """It has no words or numbers of its own: those that twitterapi.io gives repeat the original's."""
    return _bare("repost", id, _post_url(id), published_at=time_of(id))


def trend(id: str, title: str | None) -> Content:
    return _bare("trend", TREND + id, trend_url(id), title=title, published_at=time_of(id))


def search(text: str) -> Content:
    return _bare("search", TEXT + fold_text(text), f"https://x.com/search?{urlencode({'q': text})}", text)


def intent(text: str) -> Content:
    url = f"https://x.com/intent/post?{urlencode({'text': text})}"
    return _bare("intent", TEXT + fold_text(text), url, text)


def trend_url(id: str) -> str:
    return f"https://x.com/i/trending/{id}"


def _post_url(id: str) -> str:
    """Without the handle, so that it outlasts a rename."""
    return f"https://x.com/i/status/{id}"


def _bare(
    subtype: str,
    key: str,
    url: str,
    text: str | None = None,
    *,
    title: str | None = None,
    published_at: datetime | None = None,
) -> Content:
    return Content(
        platform="x",
        platform_key=key,
        subtype=subtype,
        url=url,
        title=title,
        text=text,
        published_at=published_at,
        outbound_urls=links_in(text),
        metrics={},
        data={},
    )
