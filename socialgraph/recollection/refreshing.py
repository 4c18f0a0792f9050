"""Has the objects that a job meets refreshed, each once, and notes what that changed."""

from collections import defaultdict

from bson import ObjectId
from pymongo import UpdateOne
from pymongo.client_session import ClientSession

from socialgraph.models.job import CANCELLED, DONE, QUEUEING, RUNNING, WAITING, Job, JobObject
from socialgraph.models.objects import MODEL_OF
from socialgraph.models.refresh import ObjectChange, RefreshRequest
from socialgraph.models.token_link import TokenLink
from socialgraph.mongo import Doc, rows
from socialgraph.reading import objects_by_id
from socialgraph.recollection.asking import name_of
from socialgraph.refresh import due

AT_ONCE = 1000


def ask(session: ClientSession, job: Doc, observations: list[tuple[ObjectId, ObjectId]]) -> int:
    """`observations` are (token id, observation id). Returns how many more objects the job waits for."""
    if not observations:
        return 0
    current = {observation_id for _, observation_id in observations}
    query = {"token_id": {"$in": [token_id for token_id, _ in observations]}}
    links = rows(TokenLink).find(query, ["object", "object_id", "observation_id"], session=session)
    met = objects_by_id(
        (link for link in links if link["observation_id"] in current),
        {"read_at": True, "refresh_due_at": True},
    )
    mine = {"job_id": job["_id"], "object_id": {"$in": list(met)}}
    asked = set(rows(JobObject).distinct("object_id", mine, session=session))
    stale = [
        {"job_id": job["_id"], "object": stored["object"], "object_id": id}
        | {"state": WAITING, "fields": [], "changed": False, "otherwise_at": stored["refresh_due_at"]}
        for id, stored in met.items()
        if id not in asked and stored["refresh_due_at"] and stored["read_at"] < job["asked_at"]
    ]
    if stale:
        rows(JobObject).insert_many(stale, session=session)
        due.make_due(stale, name_of(job), session)
    return len(stale)


def note_batch(session: ClientSession, job: Doc) -> bool:
    """An object's request stands until it has been tried. True if a whole batch had been."""
    waiting = _waiting(session, job)
    standing = set(rows(RefreshRequest).distinct("_id", {"_id": {"$in": list(waiting)}}, session=session))
    tried = [id for id in waiting if id not in standing]
    if not tried:
        return False
    fields: defaultdict[ObjectId, set[str]] = defaultdict(set)
    since = {"object_id": {"$in": tried}, "at": {"$gte": job["asked_at"]}}
    for change in rows(ObjectChange).find(since, ["object_id", "field"], session=session):
        fields[change["object_id"]].add(change["field"])
    updates = [
        UpdateOne(
            {"_id": waiting[id]["_id"]},
            {"$set": {"state": DONE, "changed": id in fields, "fields": sorted(fields.get(id, ()))}},
        )
        for id in tried
    ]
    rows(JobObject).bulk_write(updates, ordered=False, session=session)
    counts = {"counts.objects_done": len(tried), "counts.objects_changed": len(fields)}
    rows(Job).update_one({"_id": job["_id"]}, {"$inc": counts}, session=session)
    return len(tried) == AT_ONCE


def withdraw_batch(session: ClientSession, job: Doc) -> bool:
    """Objects go back to their schedule, unless another wants them too. True if more may be left."""
    note_batch(session, job)
    if not (waiting := _waiting(session, job)):
        return False
    ours = {"_id": {"$in": list(waiting)}, "asked_by": name_of(job)}
    for heir in rows(Job).find({"state": {"$in": [QUEUEING, RUNNING]}}, ["asked_by"], session=session):
        shared = {"job_id": heir["_id"], "object_id": ours["_id"], "state": WAITING}
        if wanted := rows(JobObject).distinct("object_id", shared, session=session):
            passed = {"$set": {"asked_by": name_of(heir)}}
            rows(RefreshRequest).update_many(ours | {"_id": {"$in": wanted}}, passed, session=session)
    withdrawn = [waiting[id] for id in rows(RefreshRequest).distinct("_id", ours, session=session)]
    rows(RefreshRequest).delete_many(ours, session=session)
    for kind, model in MODEL_OF.items():
        updates = [
            UpdateOne({"_id": row["object_id"]}, {"$set": {"refresh_due_at": row["otherwise_at"]}})
            for row in withdrawn
            if row["object"] == kind
        ]
        if updates:
            rows(model).bulk_write(updates, ordered=False, session=session)
    these = {"_id": {"$in": [row["_id"] for row in waiting.values()]}}
    rows(JobObject).update_many(these, {"$set": {"state": CANCELLED}}, session=session)
    rows(Job).update_one({"_id": job["_id"]}, {"$inc": {"counts.objects": -len(waiting)}}, session=session)
    return len(waiting) == AT_ONCE


def _waiting(session: ClientSession, job: Doc) -> dict[ObjectId, Doc]:
    query = {"job_id": job["_id"], "state": WAITING, "changed": False}
    found = rows(JobObject).find(query, sort=[("_id", 1)], limit=AT_ONCE, session=session)
    return {row["object_id"]: row for row in found}
