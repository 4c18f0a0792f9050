"""Adding sources and switching them on and off."""

from bson import ObjectId
from pymongo import ReturnDocument

from socialgraph import flags
from socialgraph.feeds.feed import BadSource
from socialgraph.feeds.registry import FEEDS
from socialgraph.models.feed import Source
from socialgraph.mongo import Doc, now, rows

# Official, free of keys and quick to give something.
STARTERS = ("dexscreener", "geckoterminal", "jupiter")
UNSET = ("last_run", "last_success_at", "seeded_at", "failing_since", "broken_since", "last_gap_at")


def label(source: Doc) -> str:
    return f"{FEEDS[source['feed']].label} {source['keyword']}".strip()


def origin_name(source: Doc) -> str:
    """Each source is an origin of its own, so that one list never delists another's URLs."""
    return f"feed:{source['feed']} {source['keyword']}".strip()


def all_sources() -> list[Doc]:
    return list(rows(Source).find({}, {"window": False}).sort([("feed", 1), ("keyword", 1)]))


def enable(feed: str, keyword: str, by: str) -> Doc:
    """Adds the source if it is new. Raises `BadSource`."""
    blank: Doc = {**dict.fromkeys(UNSET), "next_run_at": now(), "window": [], "counts": {}}
    identity = _identity(feed, keyword)
    # Time spent switched off is no part of three bad days.
    rows(Source).update_one({**identity, "enabled": False}, {"$set": {"failing_since": None}})
    update = {"$set": {"enabled": True, "changed_by": by}, "$setOnInsert": blank}
    source = rows(Source).find_one_and_update(
        identity, update, upsert=True, return_document=ReturnDocument.AFTER
    )
    assert source
    return source


def disable(feed: str, keyword: str | None, by: str) -> int:
    """With a keyword of None, every source of the feed. Returns how many there are."""
    which = {"feed": feed} if keyword is None else _identity(feed, keyword)
    return rows(Source).update_many(which, {"$set": {"enabled": False, "changed_by": by}}).matched_count


def start_discovering(by: str) -> None:
    for feed in STARTERS:
        enable(feed, "", by)
    flags.switch(flags.FEED_COLLECTION, True, by)


def may_run(source_id: ObjectId) -> bool:
    enabled = {"_id": source_id, "enabled": True}
    return flags.is_on(flags.FEED_COLLECTION) and bool(rows(Source).find_one(enabled, {"_id": True}))


def ask_to_run(source_id: ObjectId) -> bool:
    """Makes it due, for the worker to pick up. False if it or the flag is off."""
    if allowed := may_run(source_id):
        rows(Source).update_one({"_id": source_id}, {"$set": {"next_run_at": now()}})
    return allowed


def _identity(feed: str, keyword: str) -> Doc:
    if feed not in FEEDS:
        raise BadSource(f"The feeds are {', '.join(FEEDS)}.")
    return {"feed": feed, "keyword": FEEDS[feed].keyword(keyword.strip()) if keyword.strip() else ""}
