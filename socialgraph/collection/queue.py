"""The work queue: one item for each target, however many listed URLs await it."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from bson import ObjectId
from pymongo import UpdateOne
from pymongo.client_session import ClientSession

from generators.contract.target import Target
from socialgraph.models.work_item import PRIORITIES, WorkItem
from socialgraph.mongo import Doc, now, rows


def target_id(target: Target) -> str:
    return f"{target.source_type}:{target.source_key}"


def target_of(item: Doc) -> Target:
    return Target(item["platform"], item["source_type"], item["_id"].partition(":")[2])


def request(
    target: str,
    platform: str,
    url: str,
    due_at: datetime,
    priority: int,
    asked_by: str,
    not_before: datetime | None = None,
) -> UpdateOne:
    update: Doc = {
        "$setOnInsert": {"platform": platform, "source_type": target.partition(":")[0]},
        "$set": {"url": url, "asked_by": asked_by},
        "$min": {"due_at": due_at, "priority": priority},
        "$inc": {"requests": 1},
        "$unset": {"forget_at": ""},
    }
    if not_before:
        update["$max"] = {"not_before": not_before}
    return UpdateOne({"_id": target}, update, upsert=True)


def enqueue(
    session: ClientSession,
    urls: Iterable[Doc],
    priority: int,
    asked_by: str,
    not_before: datetime | None = None,
) -> None:
    """Make the targets of these listed URLs due. Call it in the transaction that makes them await.

    No look-up from before `not_before` is reused.
    """
    at = now()
    by_target = {url["target"]: url for url in urls}
    requests = [
        request(target, url["platform"], url["url"], at, priority, asked_by, not_before)
        for target, url in by_target.items()
    ]
    if requests:
        rows(WorkItem).bulk_write(requests, ordered=False, session=session)


def due(kinds: Iterable[str], by: datetime, priorities: Sequence[int] = PRIORITIES) -> Doc:
    """A query that the `work_due` index answers."""
    return {"source_type": {"$in": list(kinds)}, "priority": {"$in": priorities}, "due_at": {"$lte": by}}


def any_free(kinds: Iterable[str], priorities: Sequence[int]) -> bool:
    free = {**due(kinds, now(), priorities), "owner": None}
    return rows(WorkItem).find_one(free, {"_id": 1}, hint="work_due") is not None


def claim(owner: ObjectId, kinds: Iterable[str], most: int, priorities: Sequence[int]) -> list[Doc]:
    work = rows(WorkItem)
    free = {**due(kinds, now(), priorities), "owner": None}
    items = list(
        work.find(free, sort=[("priority", 1), ("due_at", 1)], limit=most, batch_size=most, hint="work_due")
    )
    if not items:
        return []
    these = {"_id": {"$in": [item["_id"] for item in items]}}
    taken = work.update_many({**these, **free}, {"$set": {"owner": owner}}, hint="_id_").modified_count
    return items if taken == len(items) else list(work.find({**these, "owner": owner}))


def put_back(owner: ObjectId, due_at: Mapping[str, datetime | None]) -> None:
    """End these leases. An item with no time keeps its place."""
    rows(WorkItem).bulk_write(
        [
            UpdateOne(
                {"_id": target, "owner": owner},
                {"$unset": {"owner": ""}} | ({"$set": {"due_at": at}} if at else {}),
            )
            for target, at in due_at.items()
        ],
        ordered=False,
    )


def release(owner: ObjectId, but: Iterable[str] = ()) -> None:
    leased = {"due_at": {"$exists": True}, "owner": owner, "_id": {"$nin": list(but)}}
    rows(WorkItem).update_many(leased, {"$unset": {"owner": ""}}, hint="work_due")
