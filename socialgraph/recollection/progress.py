"""Gives each waiting URL of a job its result. It reads the tokens, so doing it twice counts nothing twice."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from bson import ObjectId
from pymongo import UpdateOne
from pymongo.client_session import ClientSession

from socialgraph.models.job import DONE, WAITING, Job, JobUrl
from socialgraph.models.token import Token
from socialgraph.mongo import Doc, rows
from socialgraph.recollection import refreshing

FIRST = 20

# A listed URL: its token's id, its text and the platform that its field named.
Identity = tuple[ObjectId, str, str | None]


def urls_left(job: Doc) -> int:
    return int(job["counts"]["urls"] - job["counts"]["done"] - job["counts"]["cancelled"])


def objects_left(job: Doc) -> int:
    return int(job["counts"]["objects"] - job["counts"]["objects_done"])


def identity(row: Doc) -> Identity:
    return row["token_id"], row["listed"][0], row["listed"][1]


def standing(url: Doc) -> Doc:
    return {"status": url["status"], "cause": url["cause"], "root_id": url.get("root_id")}


def listed_urls(session: ClientSession, token_ids: Iterable[ObjectId]) -> dict[Identity, tuple[int, Doc]]:
    """Each with its place in its token."""
    tokens = rows(Token).find({"_id": {"$in": list(token_ids)}}, {"social_urls": True}, session=session)
    return {
        (token["_id"], url["raw"], url.get("named_platform")): (place, url)
        for token in tokens
        for place, url in enumerate(token["social_urls"])
    }


def listed_url(row: Doc, urls: dict[Identity, tuple[int, Doc]]) -> tuple[int, Doc]:
    """New URL rules can drop the named platform from a URL's identity, but never its text."""
    return urls.get(identity(row)) or urls[row["token_id"], row["listed"][0], None]


def settle_first(session: ClientSession, job: Doc) -> None:
    """No change tells of a URL that new rules joined with another, so its row is found at the front."""
    mine = {"job_id": job["_id"], "state": WAITING}
    first = rows(JobUrl).find(mine, ["token_id"], limit=FIRST, session=session)
    settle(session, [row["token_id"] for row in first])


def settle(session: ClientSession, token_ids: list[ObjectId]) -> list[Doc]:
    """Returns these tokens' rows that still wait, of any job.

    A URL names only the last job that asked for it. When its result takes that name away, all are answered.
    """
    waiting = list(rows(JobUrl).find({"token_id": {"$in": token_ids}, "state": WAITING}, session=session))
    urls = listed_urls(session, {row["token_id"] for row in waiting}) if waiting else {}
    answered: defaultdict[ObjectId, list[tuple[Doc, Doc]]] = defaultdict(list)
    still = []
    for row in waiting:
        _, url = listed_url(row, urls)
        if "job_id" in url:
            still.append(row)
        else:
            answered[row["job_id"]].append((row, url))
    for job in rows(Job).find({"_id": {"$in": list(answered)}}, session=session) if answered else ():
        _record(session, job, answered[job["_id"]])
    return still


def _record(session: ClientSession, job: Doc, answered: list[tuple[Doc, Doc]]) -> None:
    counts, updates = Counter({"counts.done": len(answered)}), []
    for row, url in answered:
        changed = standing(url) != row["before"]
        counts["counts.changed"] += changed
        counts[f"outcomes.{row['before']['status']}.{url['status']}"] += 1
        result = {"state": DONE, "after": standing(url), "changed": changed}
        updates.append(UpdateOne({"_id": row["_id"]}, {"$set": result}))
    rows(JobUrl).bulk_write(updates, ordered=False, session=session)
    if not job["cancelled_by"]:
        found = [(row["token_id"], url["observation_id"]) for row, url in answered if url["status"] == "ok"]
        counts["counts.objects"] = refreshing.ask(session, job, found)
    rows(Job).update_one({"_id": job["_id"]}, {"$inc": counts}, session=session)
