"""Stores a batch of readings in one transaction."""

import logging
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from bson import ObjectId
from bson.errors import BSONError
from pymongo import DeleteOne
from pymongo.client_session import ClientSession
from pymongo.errors import PyMongoError

from generators.contract.objects import Content, Object
from generators.contract.results import NoGraph
from socialgraph.collection import ledger
from socialgraph.collection.object_rows import fields_of, with_handle
from socialgraph.models.refresh import ERASED, UNAVAILABLE, RefreshRequest
from socialgraph.mongo import Doc, in_transaction, is_outage, rows
from socialgraph.refresh import founders, retention, timing
from socialgraph.refresh.edits import Edits
from socialgraph.refresh.reading import Reading
from socialgraph.refresh.summary import Summary

KEPT = ("handle", "name", "bio", "title", "text", "description", "outbound_urls", "private")
_END_OF_TIME = datetime(9999, 1, 1, tzinfo=UTC)

log = logging.getLogger(__name__)


def store(readings: list[Reading], summary: Summary) -> None:
    """One reading that cannot be stored fails alone. If the database is away, all of them stay due."""
    try:
        _store(readings, summary)
    except (PyMongoError, BSONError, OverflowError) as error:
        if is_outage(error):
            raise
        if len(readings) > 1:
            store(readings[: len(readings) // 2], summary)
            store(readings[len(readings) // 2 :], summary)
        else:
            log.exception("A refreshed object could not be stored")
            _store([replace(readings[0], answer=NoGraph("error", "database_failure"))], summary)


def _store(readings: list[Reading], summary: Summary) -> None:
    # First, so that a crash in between leaves the venue due and the founder still to be noticed.
    founders.recollect_for(readings)
    attempts = [_attempt(reading) for reading in readings if reading.is_attempt]
    due = timing.next_due(readings)
    dated = in_transaction(partial(_write, readings=readings, due=due, attempts=attempts))
    summary.add(readings, dated)
    with suppress(PyMongoError):
        ledger.tally(attempts)


def _write(
    session: ClientSession, readings: list[Reading], due: dict[ObjectId, datetime], attempts: list[Doc]
) -> list[Doc]:
    edits, deleted = Edits(session, [reading.stored for reading in readings]), []
    for reading in readings:
        stored = edits.stored[reading.stored["_id"]]
        edits.set(stored, {"refresh_due_at": due[stored["_id"]]}, news=False)
        if not reading.is_answer or reading.at < stored["read_at"]:
            continue
        _mark(edits, stored, reading)
        if isinstance(reading.answer, Object):
            _fill(edits, stored, reading.answer, reading.at)
        elif reading.status == "not_found" and retention.terms_of(stored["platform"]).erase_deleted:
            deleted.append(stored)
    retention.erase(edits, deleted, _END_OF_TIME)
    edits.write()
    ledger.record(session, attempts)
    # A request made while the call was under way is still to be answered.
    served = [DeleteOne({"_id": each.stored["_id"], "at": {"$lte": each.at}}) for each in readings]
    rows(RefreshRequest).bulk_write(served, ordered=False, session=session)
    return edits.dated


def _mark(edits: Edits, stored: Doc, reading: Reading) -> None:
    was = stored[UNAVAILABLE]
    state = {"status": reading.status, "cause": reading.cause, "since": reading.at}
    if reading.status != (was["status"] if was else "ok"):
        after = None if reading.status == "ok" else state
        edits.set(stored, {UNAVAILABLE: after})
        edits.keep(stored, UNAVAILABLE, after, reading.at, None)
    elif was:
        edits.set(stored, {UNAVAILABLE: was | {"cause": reading.cause}}, news=False)


def _fill(edits: Edits, stored: Doc, thing: Object, at: datetime) -> None:
    values = fields_of(thing)
    for name in KEPT:
        if name in values and values[name] != stored[name] and not stored.get(ERASED):
            edits.keep(stored, name, values[name], at, stored["read_at"])
    edits.set(stored, {name: _as_stored(value) for name, value in values.items()} | {ERASED: None})
    edits.set(stored, {"read_at": at}, news=False)
    if not isinstance(thing, Content):
        handles = with_handle(stored["handles"], thing.handle, at)
        edits.set(stored, {"handles": handles}, news=len(handles) > len(stored["handles"]))
    if thing.metrics:
        edits.measure(stored, dict(thing.metrics), at)


def _as_stored(value: object) -> object:
    """MongoDB keeps whole milliseconds and knows no tuple. Neither difference is a change."""
    match value:
        case datetime():
            return value.replace(microsecond=value.microsecond // 1000 * 1000)
        case dict():
            return {name: _as_stored(each) for name, each in value.items()}
        case list() | tuple():
            return [_as_stored(each) for each in value]
    return value


def _attempt(reading: Reading) -> Doc:
    return ledger.entry(
        at=reading.at,
        target=reading.target,
        platform=reading.stored["platform"],
        provider=reading.provider,
        status=reading.status,
        cause=reading.cause,
        meter=reading.meter,
        asked_by=reading.asked_by,
    )
