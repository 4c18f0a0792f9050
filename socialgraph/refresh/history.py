"""An object's numbers and changes over time, in amounts that a page can show."""

from collections.abc import Iterable
from functools import partial

from bson import ObjectId

from socialgraph import paging
from socialgraph.models.metric_point import MetricPoint
from socialgraph.models.refresh import ObjectChange
from socialgraph.mongo import Doc, rows

MOST_POINTS = 200
TIMES_AT_ONCE = 50_000
CHANGES_A_PAGE = 20
POINT_COLUMNS = ("object", "object_id", "at", "metrics")
CHANGE_COLUMNS = ("id", "object", "object_id", "at", "field", "before", "after", "last_seen_at")
_NEWEST = [("at", -1), ("_id", -1)]


def points(object_id: ObjectId) -> list[Doc]:
    """Oldest first. A longer series is thinned evenly, and keeps its first point and its newest."""
    its: Doc = {"object_id": object_id}
    fields = {"_id": False, "at": True, "metrics": True}
    find = partial(rows(MetricPoint).find, sort=[("at", 1)], batch_size=TIMES_AT_ONCE)
    found = list(find(its, fields, limit=MOST_POINTS + 1))
    if len(found) <= MOST_POINTS:
        return found
    times = [point["at"] for point in find(its, {"_id": False, "at": True})]
    chosen = [times[place * (len(times) - 1) // (MOST_POINTS - 1)] for place in range(MOST_POINTS)]
    return list({point["at"]: point for point in find(its | {"at": {"$in": chosen}}, fields)}.values())


def series(points: list[Doc]) -> dict[str, list[float | None]]:
    """By metric, a value for each point. One that never had a number is left out."""
    names = dict.fromkeys(
        name for point in points for name, value in point["metrics"].items() if isinstance(value, int | float)
    )
    return {name: [point["metrics"].get(name) for point in points] for name in names}


def changes(object_id: ObjectId, cursor: str | None = None) -> paging.Page:
    """Newest first."""
    return paging.page(rows(ObjectChange), {"object_id": object_id}, _NEWEST, cursor, CHANGES_A_PAGE)


def all_points(object_id: ObjectId) -> Iterable[Doc]:
    return rows(MetricPoint).find({"object_id": object_id}).sort("at")


def all_changes(object_id: ObjectId) -> Iterable[Doc]:
    return rows(ObjectChange).find({"object_id": object_id}, sort=_NEWEST)
