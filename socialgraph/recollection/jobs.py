"""Starting and cancelling a job, and taking it a step further. All its state is in the database."""

from dataclasses import asdict
from datetime import timedelta
from functools import partial
from hashlib import sha256

from bson import ObjectId
from pymongo.client_session import ClientSession
from pymongo.errors import DuplicateKeyError

from socialgraph.collection.recollecting import Selection
from socialgraph.collection.shared_gate import probe_now
from socialgraph.models.job import CANCELLED, CANCELLING, DONE, OPEN, QUEUEING, RUNNING, Job
from socialgraph.mongo import Doc, in_transaction, now, rows
from socialgraph.recollection import cancelling, queueing, refreshing
from socialgraph.recollection.progress import objects_left, settle_first, urls_left

COUNTS = ("urls", "done", "changed", "cancelled", "objects", "objects_done", "objects_changed")
# A small job can end between the two halves of a double click.
DOUBLE_CLICK = timedelta(seconds=2)


def start(selection: Selection, asked_by: str) -> ObjectId:
    """The same selection, asked for again while its URLs are waiting, is the same job."""
    fields = asdict(selection) | {"statuses": sorted(selection.statuses)}
    if selection.token_ids is not None:
        fields["token_ids"] = sorted(set(selection.token_ids))
    job = {
        "key": sha256(repr(fields).encode()).hexdigest(),
        "selection": fields,
        "asked_by": asked_by,
        "asked_at": now(),
        "busy": True,
        "state": QUEUEING,
        "cursor": None,
        "counts": dict.fromkeys(COUNTS, 0),
        "outcomes": {},
        "cancelled_by": None,
        "ended_at": None,
    }
    job_id = _stored_once(job)
    probe_now()
    if selection.token_ids is not None:
        step(job_id)
    return job_id


def cancel(job_id: ObjectId, by: str) -> None:
    going = {"_id": job_id, "state": {"$in": [QUEUEING, RUNNING]}}
    rows(Job).update_one(going, {"$set": {"state": CANCELLING, "busy": False, "cancelled_by": by}})
    step(job_id)


def step(job_id: ObjectId) -> bool:
    """One batch in one transaction. True if another can follow at once."""
    return in_transaction(partial(_step, job_id=job_id))


def advance_all() -> None:
    """The jobs take turns, so a big one holds up no other."""
    more = True
    while more:
        stepped = [step(job_id) for job_id in rows(Job).distinct("_id", {"state": {"$in": OPEN}})]
        more = any(stepped)


def _stored_once(job: Doc) -> ObjectId:
    just_asked = {"asked_at": {"$gt": job["asked_at"] - DOUBLE_CLICK}, "cancelled_by": None}
    while not (same := rows(Job).find_one({"key": job["key"], "$or": [{"busy": True}, just_asked]})):
        try:
            return ObjectId(rows(Job).insert_one(job).inserted_id)
        except DuplicateKeyError:
            continue
    return ObjectId(same["_id"])


def _step(session: ClientSession, job_id: ObjectId) -> bool:
    this = {"_id": job_id}
    job = rows(Job).find_one(this | {"state": {"$in": OPEN}}, session=session)
    if job is None:
        return False
    if job["state"] == QUEUEING:
        queueing.queue_batch(session, job)
        return True
    if job["state"] == CANCELLING:
        more = cancelling.take_back_batch(session, job) or refreshing.withdraw_batch(session, job)
    else:
        settle_first(session, job)
        more = refreshing.note_batch(session, job)
    job = rows(Job).find_one(this, session=session) or job
    if not urls_left(job):
        ended = {"state": CANCELLED if job["cancelled_by"] else DONE, "ended_at": now()}
        values = {"busy": False} | ({} if objects_left(job) else ended)
        rows(Job).update_one(this, {"$set": values}, session=session)
    return more
