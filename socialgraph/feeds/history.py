"""What a finished run means for its source: seeding, gaps, health and the next run."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from cronsim import CronSim
from django.conf import settings
from pymongo.client_session import ClientSession

from socialgraph.feeds.run import Run
from socialgraph.models.feed import FeedRun, Source
from socialgraph.mongo import Doc, in_transaction, now, rows

DAILY = "10 0 * * *"
LIST_RETRY = timedelta(hours=1)
BROKEN_AFTER = timedelta(days=3)
WINDOW_KEYS = 200
COUNTS = (
    "calls",
    "rows",
    "unreadable",
    "refused",
    "new_tokens",
    "new_listings",
    "changed",
    "closed",
    "reopened",
)


def record(run: Run) -> Doc:
    source, ok = run.source, run.outcome == "ok"
    gap = ok and bool(source["window"]) and not any(key in run.keys for key in source["window"])
    counts = {name: run.counts[name] for name in COUNTS} | {
        "calls": int(run.meter.calls),
        "rows": len(run.keys),
    }
    entry: Doc = {
        "_id": run.id,
        "source_id": source["_id"],
        "started_at": run.started_at,
        "seconds": (now() - run.started_at).total_seconds(),
        "outcome": run.outcome,
        "cause": run.cause,
        "detail_cause": run.detail_cause,
        "seeding": source["last_success_at"] is None,
        "gap": gap,
        "trouble": not ok or gap or bool(run.detail_cause),
        "counts": counts,
    }
    values = {"last_run": entry, **(_healthy(run) if ok else _failing(run))}
    if gap:
        values["last_gap_at"] = run.started_at
    added = {
        "counts.runs": 1,
        "counts.gaps": int(gap),
        "counts.listings": counts["new_listings"],
        "counts.closed": counts["closed"] - counts["reopened"],
        "counts.tokens": counts["new_tokens"],
    }

    def write(session: ClientSession) -> None:
        rows(FeedRun).insert_one(entry, session=session)
        rows(Source).update_one({"_id": source["_id"]}, {"$set": values, "$inc": added}, session=session)
        # A run that was asked for meanwhile stays due.
        unasked = {"_id": source["_id"], "next_run_at": source["next_run_at"]}
        rows(Source).update_one(unasked, {"$set": {"next_run_at": _next_run(run)}}, session=session)

    in_transaction(write)
    return entry


def next_daily(after: datetime) -> datetime:
    return next(CronSim(DAILY, after.astimezone(ZoneInfo(settings.TIME_ZONE)))).astimezone(UTC)


def _next_run(run: Run) -> datetime:
    """Counted from this run, so any number of missed ones is made up once."""
    if run.feed.every:
        return run.started_at + run.feed.every
    daily = next_daily(run.started_at)
    return daily if run.outcome == "ok" else min(daily, now() + LIST_RETRY)


def _healthy(run: Run) -> Doc:
    return {
        "last_success_at": run.started_at,
        "seeded_at": run.source["seeded_at"] or now(),
        "window": list(run.keys)[:WINDOW_KEYS] if run.feed.every else [],
        "failing_since": None,
        "broken_since": None,
    }


def _failing(run: Run) -> Doc:
    since = run.source["failing_since"] or run.started_at
    broken = now() if now() - since >= BROKEN_AFTER else None
    return {"failing_since": since, "broken_since": run.source["broken_since"] or broken}
