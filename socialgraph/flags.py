"""Switches that staff can throw without a restart."""

from socialgraph.models.flag import Flag
from socialgraph.mongo import now, rows

FEED_COLLECTION = "aggregator.collection"


def platform_paused(platform: str) -> str:
    return f"paused.{platform}"


def is_on(name: str) -> bool:
    return rows(Flag).find_one({"_id": name, "on": True}) is not None


def all_on() -> set[str]:
    return {flag["_id"] for flag in rows(Flag).find({"on": True})}


def switch(name: str, on: bool, by: str) -> None:
    rows(Flag).update_one(
        {"_id": name}, {"$set": {"on": on, "changed_by": by, "changed_at": now()}}, upsert=True
    )
