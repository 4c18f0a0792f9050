"""Which collectors are alive. The work of one that is not goes back to the queue."""

from datetime import timedelta

from bson import ObjectId

from socialgraph.collection import queue
from socialgraph.locks import has_ended, this_process
from socialgraph.models.collector import Collector
from socialgraph.models.work_item import WorkItem
from socialgraph.mongo import Doc, now, rows

SILENCE = timedelta(seconds=20)


def is_alive(collector: Doc) -> bool:
    return collector["seen_at"] > now() - SILENCE and not has_ended(collector)


def beat(owner: ObjectId) -> None:
    rows(Collector).update_one({"_id": owner}, {"$set": {"seen_at": now(), **this_process()}}, upsert=True)
    for collector in rows(Collector).find():
        if not is_alive(collector):
            queue.release(collector["_id"])
            rows(Collector).delete_one(collector)


def leave(owner: ObjectId, *, holding_work: bool) -> None:
    if holding_work:
        queue.release(owner)
    rows(Collector).delete_one({"_id": owner})


def release_orphans() -> None:
    """A collector that was taken for dead may claim again, and then die before it beats."""
    leased = {"due_at": {"$exists": True}, "owner": {"$ne": None}}
    owners = set(rows(WorkItem).distinct("owner", leased, hint="work_due"))
    for owner in owners - set(rows(Collector).distinct("_id")):
        queue.release(owner)
