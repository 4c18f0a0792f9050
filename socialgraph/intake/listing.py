"""A token as an origin gives it, and the listed URLs made from its texts."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from generators import router
from socialgraph.collection.queue import target_id
from socialgraph.mongo import Doc

BARE = "bare:"


class ListedText(NamedTuple):
    raw: str
    # The platform that its field named, if one did.
    field_platform: str | None = None


class NewToken(NamedTuple):
    """Chain and address are canonical, and the texts are within the limits."""

    chain: str
    address: str
    name: str = ""
    symbol: str = ""
    urls: tuple[ListedText, ...] = ()
    launched_at: datetime | None = None


@dataclass(frozen=True)
class Origin:
    # `file:NAME`, `person:USERNAME` or `feed:NAME`.
    name: str
    # What it lists was there before we looked, so it never alerts.
    seeding: bool = False
    # It gives each token's whole listing, so what it no longer gives is marked as dropped.
    complete: bool = False
    # The first sighting of all of a long file or a feed's run, whose order must make no token the earlier.
    seen_at: datetime | None = None

    @property
    def is_feed(self) -> bool:
        return self.name.startswith("feed:")


def classified(text: ListedText, at: datetime) -> Doc:
    """A new listed URL, without its origins. Only a bare handle keeps the platform that its field named."""
    found = router.classify(text.raw)
    url: Doc = {"raw": text.raw}
    if (
        not found.url
        and text.field_platform
        and (profile := router.profile_url(text.field_platform, text.raw))
    ):
        found = router.route(profile)
        url["named_platform"] = text.field_platform
    url |= {"url": found.url, "platform": found.platform, "source_type": found.source_type, "attempts": 0}
    if found.target:
        target = target_id(found.target)
        return url | {
            "target": target,
            "status": "pending",
            "cause": None,
            "awaits": target,
            "next_attempt_at": at,
        }
    if found.url:
        return url | {"target": None, "status": "unsupported", "cause": "names_no_object"}
    name = router.bare_handle(text.raw)
    return url | {"target": BARE + name if name else None, "status": "invalid", "cause": "not_a_url"}


def identity(url: Doc) -> tuple[str, str | None]:
    return url["raw"], url.get("named_platform")
