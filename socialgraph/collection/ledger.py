"""Records each attempt after it has ended. It holds no response and no key."""

from collections import Counter
from datetime import datetime

from pymongo import UpdateOne
from pymongo.client_session import ClientSession

from generators.transport.meter import Meter
from socialgraph.models.attempt import Attempt, Tally
from socialgraph.mongo import Doc, rows

_TALLIED = ("platform", "provider", "status", "cause")


def entry(
    *,
    at: datetime,
    target: str,
    platform: str,
    provider: str | None,
    status: str,
    cause: str | None,
    meter: Meter,
    asked_by: str,
) -> Doc:
    cost = {"calls": meter.calls, "credits": meter.credits, "dollars": meter.dollars}
    return {
        "at": at,
        "target": target,
        "platform": platform,
        "provider": provider,
        "status": status,
        "cause": cause,
        **cost,
        "asked_by": asked_by,
    }


def record(session: ClientSession, entries: list[Doc]) -> None:
    if entries:
        rows(Attempt).insert_many(entries, session=session)


def tally(entries: list[Doc]) -> None:
    """Call it after the commit. Inside a transaction, these few rows would make all writers take turns."""
    counts = Counter(
        (each["at"].replace(minute=0, second=0, microsecond=0), *(each[name] for name in _TALLIED))
        for each in entries
    )
    updates = [
        UpdateOne(dict(zip(("hour", *_TALLIED), key, strict=True)), {"$inc": {"count": count}}, upsert=True)
        for key, count in counts.items()
    ]
    if updates:
        rows(Tally).bulk_write(updates, ordered=False)
