"""Totals over all tokens. A chore takes them, so that no page does."""

import time
from collections import Counter
from datetime import timedelta

from generators import router
from socialgraph.health import backlog
from socialgraph.models.snapshot import Snapshot
from socialgraph.models.token import Token
from socialgraph.mongo import Doc, now, rows

TOTALS = "totals"
# After counting for a second it rests for this many.
REST = 50
MOST_SHAPES = 100
MOST_CAUSES = 1000


def latest() -> Doc:
    """{taken_at, urls, shapes, queue}, with no time before the first is taken."""
    snapshot = rows(Snapshot).find_one({"_id": TOTALS})
    if snapshot is None:
        return {"taken_at": None, "urls": [], "shapes": [], "queue": 0}
    return {"taken_at": snapshot["taken_at"], **snapshot["figures"]}


def renew_if_rested() -> None:
    last = rows(Snapshot).find_one({"_id": TOTALS}, {"figures": False})
    if not last or now() - last["taken_at"] >= timedelta(seconds=last["seconds"] * REST):
        renew()


def renew() -> None:
    at, began = now(), time.monotonic()
    figures = {"urls": _urls(), "shapes": _shapes(), "queue": backlog.whole_length()}
    snapshot = {"taken_at": at, "seconds": time.monotonic() - began, "figures": figures}
    rows(Snapshot).replace_one({"_id": TOTALS}, snapshot, upsert=True)


def _urls() -> list[Doc]:
    names = ("platform", "status", "cause")
    pipeline: list[Doc] = [
        {"$unwind": "$social_urls"},
        {"$group": {"_id": {name: f"$social_urls.{name}" for name in names}, "count": {"$sum": 1}}},
        {"$sort": {"count": -1, "_id": 1}},
        {"$limit": MOST_CAUSES},
    ]
    return [each["_id"] | {"count": each["count"]} for each in rows(Token).aggregate(pipeline)]


def _shapes() -> list[Doc]:
    unsupported = {"social_urls.status": "unsupported"}
    pipeline: list[Doc] = [
        {"$match": unsupported},
        {"$unwind": "$social_urls"},
        {"$match": unsupported},
        {"$group": {"_id": "$social_urls.url", "count": {"$sum": 1}}},
    ]
    shapes: Counter[str] = Counter()
    for each in rows(Token).aggregate(pipeline):
        shapes[router.shape(each["_id"])] += each["count"]
    return [{"shape": shape, "count": count} for shape, count in shapes.most_common(MOST_SHAPES)]
