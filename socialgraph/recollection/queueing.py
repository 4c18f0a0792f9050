"""Makes one batch of a job's URLs due, and notes how they stood."""

from pymongo.client_session import ClientSession

from socialgraph.collection.recollecting import FEW_TOKENS, TOKENS_AT_ONCE, Selection, make_due
from socialgraph.models.job import CANCELLED, DONE, QUEUEING, RUNNING, WAITING, Job, JobUrl
from socialgraph.models.work_item import BACKLOG, URGENT
from socialgraph.mongo import Doc, rows
from socialgraph.recollection import finding, progress
from socialgraph.recollection.asking import name_of


def queue_batch(session: ClientSession, job: Doc) -> None:
    selection = Selection(**job["selection"])
    stretch = finding.tokens(selection, job["cursor"], TOKENS_AT_ONCE)
    ids = [token["_id"] for token in stretch.items if any(map(selection.matches, token["social_urls"]))]
    # A token whose launch time is corrected moves in the order, and may come by again.
    mine = {"token_id": {"$in": ids}, "state": {"$in": [WAITING, DONE, CANCELLED]}, "job_id": job["_id"]}
    ids = list(set(ids) - set(rows(JobUrl).distinct("token_id", mine, session=session)))
    # Under another job a URL is due now, so how it stood before is in that job's row.
    otherwise = {progress.identity(row): row["otherwise_at"] for row in progress.settle(session, ids)}
    before = progress.listed_urls(session, ids)
    few = not (job["cursor"] or stretch.cursor) and len(ids) <= FEW_TOKENS
    make_due(session, ids, selection, URGENT if few else BACKLOG, name_of(job), job["asked_at"], job["_id"])
    asked = [
        {
            "job_id": job["_id"],
            "token_id": key[0],
            "listed": key[1:],
            "url": url["url"],
            "target": url["target"],
            "state": WAITING,
            "before": progress.standing(url),
            "after": None,
            "changed": False,
            "otherwise_at": otherwise.get(key, before[key][1].get("next_attempt_at")),
        }
        for key, (_, url) in progress.listed_urls(session, ids).items()
        if url.get("job_id") == job["_id"]
    ]
    if asked:
        rows(JobUrl).insert_many(asked, session=session)
    onward = {"cursor": stretch.cursor, "state": QUEUEING if stretch.cursor else RUNNING}
    update = {"$set": onward, "$inc": {"counts.urls": len(asked)}}
    rows(Job).update_one({"_id": job["_id"]}, update, session=session)
