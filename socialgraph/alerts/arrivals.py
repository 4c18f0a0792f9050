"""Tells news from history. A seeding is history, and so is what a person brings in bulk."""

from collections.abc import Collection
from datetime import timedelta

from bson import ObjectId
from pymongo import UpdateOne

from socialgraph.intake.listing import Origin
from socialgraph.intake.store import FEW
from socialgraph.models.arrival import Arrival, BroughtBatch
from socialgraph.mongo import Doc, now, rows

# One origin's batches within this time are one import, so a long file's short tail is bulk too.
ONE_IMPORT = timedelta(minutes=10)


def news_in(changes: list[Doc]) -> list[Doc]:
    """The entries of `tokens` that are news, each with its `change_id`."""
    news = []
    for change in changes:
        listed = [
            entry
            for entry in change.get("tokens", ())
            if not entry["seeding"] and (entry["created"] or entry["added"] or entry["dropped"])
        ]
        if listed and not _is_bulk(change, listed[0]["origin"], len(listed)):
            news += [entry | {"change_id": change["_id"]} for entry in listed]
    return news


def remember(news: list[Doc]) -> None:
    at, writes = now(), []
    for entry in news:
        if entry["created"] or entry["added"]:
            update: Doc = {"$set": {"at": at}, "$addToSet": {"origins": entry["origin"]}}
            if entry["created"] and Origin(entry["origin"]).is_feed:
                update["$min"] = {"discovered_at": at}
            writes.append(UpdateOne({"_id": entry["token_id"]}, update, upsert=True))
    if writes:
        rows(Arrival).bulk_write(writes, ordered=False)


def origins_of(token_ids: Collection[ObjectId]) -> dict[ObjectId, list[str]]:
    """For those of the tokens that have news, the origins that brought it."""
    if not token_ids or not rows(Arrival).find_one({}, ["_id"], hint="_id_"):
        return {}
    return {row["_id"]: row["origins"] for row in rows(Arrival).find({"_id": {"$in": list(token_ids)}})}


def _is_bulk(change: Doc, origin: str, count: int) -> bool:
    if Origin(origin).is_feed:
        return False
    batch = {"origin": origin, "at": change["at"], "count": count}
    rows(BroughtBatch).replace_one({"_id": change["_id"]}, batch, upsert=True)
    if count > FEW:
        return True
    lately = {"origin": origin, "at": {"$gt": change["at"] - ONE_IMPORT, "$lte": change["at"]}}
    return bool(sum(each["count"] for each in rows(BroughtBatch).find(lately, limit=FEW + 1)) > FEW)
