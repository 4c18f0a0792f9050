"""Sources, runs and listings as the pages and exports show them."""

from collections.abc import Iterator

from bson import ObjectId

from generators.transport.config import Config
from socialgraph.feeds import health, history, running, sources
from socialgraph.feeds.registry import FEEDS
from socialgraph.models.feed import FeedRun, Listing, Source
from socialgraph.models.lock import Lock
from socialgraph.mongo import Doc, now, rows

SOURCE_COLUMNS = (
    *("id", "feed", "keyword", "standing", "state", "seeded_at", "last_success_at", "broken_since"),
    *("next_run_at", "runs", "gaps", "listings", "closed", "tokens"),
)
RUN_COLUMNS = (
    *("id", "source_id", "started_at", "seconds", "outcome", "cause", "detail_cause", "seeding", "gap"),
    *history.COUNTS,
)


def described_sources() -> list[Doc]:
    config, stored = Config.from_environment(), sources.all_sources()
    held = {"_id": {"$in": [running.lock_name(each["_id"]) for each in stored]}, "until": {"$gt": now()}}
    locks = rows(Lock).distinct("_id", held)
    return [
        source
        | dict.fromkeys(("runs", "gaps", "listings", "closed", "tokens"), 0)
        | source["counts"]
        | {
            "label": sources.label(source),
            "adapter": (feed := FEEDS[source["feed"]]),
            "standing": feed.standing,
            "policy": feed.provider(config),
            "state": health.state(source),
            "running": running.lock_name(source["_id"]) in locks,
            "due": source["next_run_at"] <= now(),
        }
        for source in stored
    ]


def run_rows(query: Doc) -> Iterator[Doc]:
    return (run | run["counts"] for run in rows(FeedRun).find(query).sort("_id", -1))


def listings_of(token_id: ObjectId) -> list[Doc]:
    listings = list(rows(Listing).find({"token_id": token_id}))
    if not listings:
        return []
    theirs = rows(Source).find({"_id": {"$in": [each["source_id"] for each in listings]}}, {"window": False})
    labels = {source["_id"]: sources.label(source) for source in theirs}
    listings.sort(key=lambda each: each["first_seen_at"])
    return [each | {"label": labels[each["source_id"]]} for each in listings]
