"""When an object is next read."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from bson import ObjectId

from generators.contract.errors import Deferred
from generators.contract.generator import Retention
from generators.contract.results import NoGraph
from socialgraph.collection.object_rows import GAP_REFRESH
from socialgraph.collection.retrying import FIRST_ERROR_WAIT, RARELY
from socialgraph.models.attempt import Attempt
from socialgraph.models.objects import MODEL_OF
from socialgraph.models.tie import Tie
from socialgraph.models.token import WATCHED
from socialgraph.mongo import Doc, now, rows
from socialgraph.reading import tokens_by_id
from socialgraph.refresh.due import ids_by_kind
from socialgraph.refresh.reading import Reading
from socialgraph.refresh.retention import terms_of

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
# Up to this age of a token: the wait if it is watched, and if it was only discovered.
WAITS = (
    (DAY, HOUR, 6 * HOUR),
    (7 * DAY, 6 * HOUR, DAY),
    (30 * DAY, DAY, 7 * DAY),
    (timedelta.max, 3 * DAY, RARELY),
)
TOKENS_HEARD = 20
DELETIONS_NOTICED_WITHIN = 2 * DAY
LONGEST_ERROR_WAIT = DAY


def next_due(readings: Sequence[Reading]) -> dict[ObjectId, datetime]:
    tokens = _newest_tokens([each.stored for each in readings if each.is_answer])
    failing = _failing_since([each for each in readings if each.status == "error"])
    at = now()
    return {
        each.stored["_id"]: at
        + (
            _after_answer(each, tokens.get(each.stored["_id"], []))
            if each.is_answer
            else _after_none(each, failing.get(each.target, at))
        )
        for each in readings
    }


def usual_wait(tokens: Sequence[Doc], terms: Retention, at: datetime) -> timedelta:
    """The shortest that any of its tokens, or the platform's terms, ask for."""
    waits = [RARELY]
    for token in tokens:
        _, watched, discovered = next(row for row in WAITS if at - token["started_at"] < row[0])
        waits.append(watched if token["tracking"] == WATCHED else discovered)
    if terms.keep_days:
        waits.append(terms.keep_days * DAY * 2 / 3)
    if terms.erase_deleted:
        waits.append(DELETIONS_NOTICED_WITHIN)
    return min(waits)


def _after_answer(reading: Reading, tokens: Sequence[Doc]) -> timedelta:
    wait = usual_wait(tokens, terms_of(reading.stored["platform"]), reading.at)
    if reading.meter.gap:
        return min(wait, max(GAP_REFRESH, reading.at - reading.stored["first_seen_at"]))
    return wait


def _after_none(reading: Reading, failing_since: datetime) -> timedelta:
    if isinstance(reading.answer, Deferred):
        return timedelta(seconds=max(reading.answer.seconds, 1))
    if reading.is_dead_end:
        return RARELY
    if not isinstance(reading.answer, NoGraph) or not reading.meter.attempted:
        return HOUR
    # Each failure waits as long again as the trouble has lasted.
    asked = timedelta(seconds=min(reading.answer.retry_after or 0, LONGEST_ERROR_WAIT.total_seconds()))
    return min(max(FIRST_ERROR_WAIT, reading.at - failing_since, asked), LONGEST_ERROR_WAIT)


def _newest_tokens(objects: list[Doc]) -> dict[ObjectId, list[Doc]]:
    newest = [
        {"$match": {"link_depth": {"$in": [0, 1]}}},
        {"$sort": {"started_at": -1}},
        {"$limit": TOKENS_HEARD},
        {"$project": {"_id": False, "token_id": True}},
    ]
    join = {"from": Tie._meta.db_table, "localField": "_id", "foreignField": "object_id", "as": "ties"}
    tied = {
        found["_id"]: [tie["token_id"] for tie in found["ties"]]
        for kind, ids in ids_by_kind(objects).items()
        for found in rows(MODEL_OF[kind]).aggregate(
            [
                {"$match": {"_id": {"$in": ids}}},
                {"$project": {"_id": True}},
                {"$lookup": {**join, "pipeline": newest}},
            ],
            batchSize=len(ids) + 1,
        )
    }
    tokens = tokens_by_id((id for ids in tied.values() for id in ids), {"started_at": True, "tracking": True})
    return {object_id: [tokens[id] for id in ids] for object_id, ids in tied.items()}


def _failing_since(failed: list[Reading]) -> dict[str, datetime]:
    """By target, from the ledger: the first of the failures since its last answer."""
    since: dict[str, datetime] = {}
    if failed:
        query = {"$or": [{"target": each.target, "at": {"$gt": each.stored["read_at"]}} for each in failed]}
        for attempt in sorted(rows(Attempt).find(query), key=lambda attempt: attempt["at"]):
            if attempt["status"] == "error":
                since.setdefault(attempt["target"], attempt["at"])
            else:
                since.pop(attempt["target"], None)
    return since
