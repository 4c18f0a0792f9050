"""The collectors and their queue, read live at a bounded cost."""

from socialgraph.collection import heartbeat, queue
from socialgraph.collection.lanes import platform_of_kind
from socialgraph.models.collector import Collector
from socialgraph.models.work_item import PRIORITIES, WorkItem
from socialgraph.mongo import Doc, now, rows

COUNTED_LIVE = 10_000


def collectors() -> Doc:
    found = list(rows(Collector).find())
    return {
        "alive": sum(map(heartbeat.is_alive, found)),
        "seen_at": max((each["seen_at"] for each in found), default=None),
    }


def whole_length() -> int:
    return rows(WorkItem).count_documents(queue.due(platform_of_kind(), now()), hint="work_due")


def state(last_counted: int) -> Doc:
    """Targets that are due. A long queue's length is the one last counted, and is not `exact`."""
    work, kinds, at = rows(WorkItem), platform_of_kind(), now()
    length = work.count_documents(queue.due(kinds, at), limit=COUNTED_LIVE, hint="work_due")
    # MongoDB merges only so many index ranges in order, so each priority is asked apart.
    heads = [
        work.find_one(queue.due(kinds, at, [priority]), ["due_at", "platform"], sort=[("due_at", 1)])
        for priority in (PRIORITIES if length else ())
    ]
    oldest = min(filter(None, heads), key=lambda item: item["due_at"], default={})
    exact = length < COUNTED_LIVE
    return {
        "length": length if exact else max(length, last_counted),
        "exact": exact,
        "oldest_at": oldest.get("due_at"),
        "oldest_platform": oldest.get("platform"),
    }
