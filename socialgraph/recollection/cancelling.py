"""Puts a cancelled job's URLs back as they were, and their targets out of the queue."""

from pymongo import UpdateOne
from pymongo.client_session import ClientSession

from socialgraph.collection import queue
from socialgraph.collection.writer import KEPT_WHEN_DONE
from socialgraph.models.job import CANCELLED, WAITING, Job, JobUrl
from socialgraph.models.token import Token
from socialgraph.models.work_item import RETRY, WorkItem
from socialgraph.mongo import Doc, now, rows
from socialgraph.recollection import progress

AT_ONCE = 500


def take_back_batch(session: ClientSession, job: Doc) -> bool:
    """True if more are left."""
    mine = {"job_id": job["_id"], "state": WAITING}
    ahead = list(rows(JobUrl).find(mine, sort=[("target", 1)], limit=AT_ONCE + 1, session=session))
    batch, beyond = ahead[:AT_ONCE], ahead[AT_ONCE:]
    if not batch:
        return False
    token_ids = list({row["token_id"] for row in batch})
    waiting = progress.settle(session, token_ids)
    unanswered = {row["_id"] for row in waiting}
    batch = [row for row in batch if row["_id"] in unanswered]
    heirs = {progress.identity(row): row["job_id"] for row in waiting if row["job_id"] != job["_id"]}
    urls = progress.listed_urls(session, token_ids)
    targets, updates, retries = set(), [], {}
    for row in batch:
        place, url = progress.listed_url(row, urls)
        targets.add(url.get("awaits") or row["target"])
        url.pop("job_id", None)
        # If new URL rules have changed it since, it is due on their account.
        at = row["otherwise_at"] if (url["url"], url["target"]) == (row["url"], row["target"]) else now()
        if heir := heirs.get(progress.identity(row)):
            url["job_id"] = heir
        elif at is None:
            url = {name: value for name, value in url.items() if name not in ("awaits", "next_attempt_at")}
        elif at > now():
            url |= {"awaits": url["target"], "next_attempt_at": at}
            target = url["target"]
            retries[target] = queue.request(target, url["platform"], url["url"], at, RETRY, "retry")
        updates.append(UpdateOne({"_id": row["token_id"]}, {"$set": {f"social_urls.{place}": url}}))
    if updates:
        rows(Token).bulk_write(updates, session=session)
        # A target that very many tokens list is timed once, with the last of them.
        _time_again(
            session, list((targets | set(retries)) - {r["target"] for r in beyond}), [*retries.values()]
        )
        these = {"_id": {"$in": [row["_id"] for row in batch]}}
        rows(JobUrl).update_many(these, {"$set": {"state": CANCELLED}}, session=session)
        rows(Job).update_one({"_id": job["_id"]}, {"$inc": {"counts.cancelled": len(batch)}}, session=session)
    return bool(beyond)


def _time_again(session: ClientSession, targets: list[str], updates: list[UpdateOne]) -> None:
    """Each is due when the first URL that still awaits it is. A look-up under way is left to end."""
    at, awaiting, due = now(), {"social_urls.awaits": {"$in": targets}}, "$social_urls.next_attempt_at"
    pipeline: list[Doc] = [
        {"$match": awaiting},
        {"$unwind": "$social_urls"},
        {"$match": awaiting},
        {"$group": {"_id": "$social_urls.awaits", "times": {"$addToSet": {"$max": [due, at]}}}},
    ]
    times = {each["_id"]: sorted(each["times"]) for each in rows(Token).aggregate(pipeline, session=session)}
    for target in targets:
        free = {"_id": target, "owner": None}
        if target not in times:
            idle = {"retries": [], "forget_at": at + KEPT_WHEN_DONE}
            updates.append(UpdateOne(free, {"$set": idle, "$unset": {"due_at": "", "priority": ""}}))
        elif (first := times[target][0]) > at:
            resting = {"due_at": first, "retries": times[target], "priority": RETRY, "asked_by": "retry"}
            updates.append(UpdateOne(free, {"$set": resting}))
        if later := [time for time in times.get(target, ()) if time > at]:
            updates.append(UpdateOne({"_id": target}, {"$addToSet": {"retries": {"$each": later}}}))
    if updates:
        rows(WorkItem).bulk_write(updates, session=session)
