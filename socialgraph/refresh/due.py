"""Which objects are to be read again: those that someone asked for, then the longest overdue."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime
from functools import partial

from bson import ObjectId
from pymongo import ReplaceOne
from pymongo.client_session import ClientSession

from generators.platforms import PLATFORMS
from socialgraph.models.objects import MODEL_OF
from socialgraph.models.refresh import RefreshRequest
from socialgraph.mongo import Doc, in_batches, in_transaction, now, rows
from socialgraph.reading import objects_by_id

AT_ONCE = 1000
# A post often brings its author whole, which saves the author's own call.
KINDS = ("content", "venue", "account")
_KNOWN = dict.fromkeys(
    (
        *("platform", "platform_key", "subtype", "handle", "handles", "url", "creator_id"),
        *("first_seen_at", "read_at", "refresh_due_at"),
    ),
    True,
)


def make_due(refs: Iterable[Doc], asked_by: str, session: ClientSession | None = None) -> int:
    """Have these objects read afresh, ahead of the schedule. Returns how many of them can be.

    `refs` have `object` and `object_id`, as links and ties do. With a `session` it is part of that
    transaction. Each has a `RefreshRequest` until it has been tried.
    """
    distinct = {ref["object_id"]: ref["object"] for ref in refs}
    asks = (partial(_ask, dict(batch), asked_by) for batch in in_batches(distinct.items(), AT_ONCE))
    return sum(ask(session) if session else in_transaction(ask) for ask in asks)


def make_all_due() -> None:
    at = now()
    for model in MODEL_OF.values():
        later = {"platform": {"$in": PLATFORMS}, "refresh_due_at": {"$gt": at}}
        rows(model).update_many(later, {"$set": {"refresh_due_at": at}})


def count(platform: str, by: datetime) -> int:
    return sum(rows(model).count_documents(_due(platform, by)) for model in MODEL_OF.values())


def take(platform: str, by: datetime, most: int, but: Collection[ObjectId] = ()) -> list[Doc]:
    """Each has its kind as `object`, and its `request` if it has one."""
    asked = {"platform": platform, "at": {"$lte": by}, "_id": {"$nin": list(but)}}
    requests = {each["_id"]: each for each in rows(RefreshRequest).find(asked, sort=[("at", 1)], limit=most)}
    refs = ({"object": each["object"], "object_id": id} for id, each in requests.items())
    taken = [stored | {"request": requests[id]} for id, stored in objects_by_id(refs, _KNOWN).items()]
    if room := most - len(taken):
        query = _due(platform, by) | {"_id": {"$nin": [*but, *requests]}}
        overdue = [
            stored | {"object": kind}
            for kind in KINDS
            for stored in rows(MODEL_OF[kind]).find(
                query, _KNOWN, sort=[("refresh_due_at", 1)], limit=room, hint=f"{kind}_refresh"
            )
        ]
        taken += sorted(overdue, key=lambda stored: stored["refresh_due_at"])[:room]
    return taken


def ids_by_kind(objects: Iterable[Doc]) -> dict[str, list[ObjectId]]:
    ids: defaultdict[str, list[ObjectId]] = defaultdict(list)
    for stored in objects:
        ids[stored["object"]].append(stored["_id"])
    return ids


def _due(platform: str, by: datetime) -> Doc:
    return {"platform": platform, "refresh_due_at": {"$lte": by}}


def _ask(kind_of: dict[ObjectId, str], asked_by: str, session: ClientSession) -> int:
    at, requests = now(), []
    for kind, ids in ids_by_kind({"_id": id, "object": kind} for id, kind in kind_of.items()).items():
        objects, these = rows(MODEL_OF[kind]), {"_id": {"$in": ids}, "refresh_due_at": {"$ne": None}}
        objects.update_many(these, {"$min": {"refresh_due_at": at}}, session=session)
        request = {"object": kind, "at": at, "asked_by": asked_by}
        requests += [
            ReplaceOne({"_id": stored["_id"]}, stored | request, upsert=True)
            for stored in objects.find(these, {"platform": True}, session=session)
        ]
    if requests:
        rows(RefreshRequest).bulk_write(requests, ordered=False, session=session)
    return len(requests)
