"""Random objects in their stored shapes, and the URL that leads to each."""

import random
from dataclasses import dataclass
from datetime import datetime, timedelta

from bson import ObjectId

from socialgraph.mongo import Doc

_SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in ("a", "e", "i", "o", "u", "on")]
WORDS = random.sample([first + second for first in _SYLLABLES for second in _SYLLABLES], 5000)


@dataclass(slots=True)
class Place:
    """A URL, and what opening it gives: (kind, object, link depth), the root first."""

    url: str
    platform: str
    target: str
    graph: list[tuple[str, Doc, int]]

    @property
    def root(self) -> Doc:
        return self.graph[0][1]


def skewed(below: int) -> int:
    """A power law: the chance of a number falls in proportion to it."""
    return int((below + 1) ** random.random()) - 1


def word() -> str:
    return WORDS[skewed(len(WORDS))]


def profile(at: datetime) -> Place:
    handle = _handle()
    former = [_handle()] if random.random() < 0.03 else []
    account = _stored("x", _key(), f"https://x.com/{handle}", at, {"followers": skewed(10**6)})
    account |= _handles(at, *former, handle) | {
        "name": _title(),
        "bio": f"The home of {word()} and {word()}",
        "created_at": at - timedelta(hours=skewed(50_000)),
        "private": False,
    }
    return Place(account["url"], "x", f"x_profile:{handle}", [("account", account, 0)])


def post(at: datetime, author: Doc, quoting: Place | None = None) -> Place:
    key = _key()
    content = _stored("x", key, f"{author['url']}/status/{key}", at, {"likes": skewed(10**5)})
    content |= _content("tweet", None, at) | {"creator_id": author["_id"]}
    graph = [("content", content, 0), ("account", author, 0)]
    if quoting:
        content["parent_content_id"] = quoting.root["_id"]
        graph += [(kind, stored, 1) for kind, stored, _ in quoting.graph if stored is not author]
    return Place(content["url"], "x", f"x_tweet:{key}", graph)


def channel(at: datetime) -> Place:
    handle = _handle()
    venue = _stored("telegram", _key(), f"https://t.me/{handle}", at, {"subscribers": skewed(10**5)})
    venue |= _handles(at, handle) | {"subtype": "channel", "title": _title(), "description": word()}
    venue |= {"created_at": None, "creator_id": None}
    return Place(venue["url"], "telegram", f"telegram_chat:{handle}", [("venue", venue, 0)])


def site(at: datetime) -> Place:
    host = f"{word()}{_key()}.example.com"
    page = _stored("website", host, f"https://{host}/", at, None) | _content("page", _title(), None)
    return Place(page["url"], "website", f"website_page:{host}", [("content", page, 0)])


def _key() -> str:
    return str(2**60 + random.getrandbits(59))


def _handle() -> str:
    return f"{word()}{random.getrandbits(48):x}"[:15]


def _title() -> str:
    return word().title() if random.random() < 0.05 else f"{word().title()} {random.getrandbits(32):x}"


def _handles(at: datetime, *handles: str) -> Doc:
    dated = [{"handle": each, "key": each, "first_seen_at": at, "last_seen_at": at} for each in handles]
    return {"handle": handles[-1], "handles": dated}


def _content(subtype: str, title: str | None, published_at: datetime | None) -> Doc:
    return {
        "subtype": subtype,
        "title": title,
        "text": f"All about {word()} and {word()}, number {_key()}",
        "published_at": published_at,
        "mentions": [],
        **dict.fromkeys(("creator_id", "venue_id", "parent_content_id", "original")),
    }


def _stored(platform: str, key: str, url: str, at: datetime, metrics: Doc | None) -> Doc:
    return {
        "_id": ObjectId(),
        "platform": platform,
        "platform_key": key,
        "url": url,
        "outbound_urls": [],
        "data": {},
        "metrics_latest": metrics,
        "unavailable": None,
        "first_seen_at": at,
        "read_at": at,
        "refresh_due_at": at + timedelta(days=400),
        "token_count": 0,
        "listed_count": 0,
    }
