"""Jobs and what they changed, for showing."""

from collections.abc import Iterator
from dataclasses import replace

from bson import ObjectId

from socialgraph import paging
from socialgraph.models.job import DONE, OPEN, Job, JobObject, JobUrl
from socialgraph.mongo import Doc, in_batches, rows
from socialgraph.reading import objects_by_id, tokens_by_id
from socialgraph.recollection.jobs import COUNTS
from socialgraph.recollection.progress import objects_left, urls_left

JOB_COLUMNS = ("id", "asked_by", "asked_at", "state", "ended_at", "cancelled_by", "selection", *COUNTS)
URL_COLUMNS = (
    *("token_id", "chain", "address", "url", "state", "changed"),
    *("status_before", "cause_before", "status_after", "cause_after"),
)
OBJECT_COLUMNS = ("object", "object_id", "fields")
_NEWEST = [("_id", -1)]
_CHANGED_FIRST = [("changed", -1), ("_id", 1)]


def job_by_id(job_id: ObjectId) -> Doc | None:
    job = rows(Job).find_one({"_id": job_id})
    return _with_progress(job) if job else None


def job_page(cursor: str | None = None) -> paging.Page:
    found = paging.page(rows(Job), {}, _NEWEST, cursor)
    return replace(found, items=[_with_progress(job) for job in found.items])


def all_jobs() -> Iterator[Doc]:
    return (job | job["counts"] for job in rows(Job).find(sort=_NEWEST))


def url_page(job_id: ObjectId, cursor: str | None = None) -> paging.Page:
    """Those that changed come first. Each has its `token`."""
    found = paging.page(rows(JobUrl), {"job_id": job_id}, _CHANGED_FIRST, cursor, hint="job_url_order")
    return replace(found, items=_with_tokens(found.items))


def all_urls(job_id: ObjectId) -> Iterator[Doc]:
    for batch in in_batches(rows(JobUrl).find({"job_id": job_id}, sort=_CHANGED_FIRST), 1000):
        for row in _with_tokens(batch):
            sides = {f"{k}_{side}": v for side in ("before", "after") for k, v in (row[side] or {}).items()}
            yield row["token"] | row | sides


def changed_objects(job_id: ObjectId, cursor: str | None = None) -> paging.Page:
    """Each has the object as `stored`."""
    found = paging.page(rows(JobObject), _changed(job_id), [("_id", 1)], cursor, hint="job_object_order")
    objects = objects_by_id(found.items)
    return replace(found, items=[row | {"stored": objects[row["object_id"]]} for row in found.items])


def all_changed_objects(job_id: ObjectId) -> Iterator[Doc]:
    return rows(JobObject).find(_changed(job_id), sort=[("_id", 1)], hint="job_object_order")


def _changed(job_id: ObjectId) -> Doc:
    return {"job_id": job_id, "state": DONE, "changed": True}


def _with_tokens(found: list[Doc]) -> list[Doc]:
    tokens = tokens_by_id(row["token_id"] for row in found)
    return [row | {"token": tokens[row["token_id"]]} for row in found]


def _with_progress(job: Doc) -> Doc:
    moves = [
        {"before": before, "after": after, "count": count}
        for before, afters in job["outcomes"].items()
        for after, count in afters.items()
    ]
    return job | {
        "open": job["state"] in OPEN,
        "urls_left": urls_left(job),
        "objects_left": objects_left(job),
        "moves": sorted(moves, key=lambda move: (move["before"] == move["after"], -move["count"])),
    }
