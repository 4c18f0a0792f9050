"""Starts runs. Each has a thread and a lock of its own, so a slow source holds up no other."""

import asyncio
import logging
import threading

from bson import ObjectId

from generators.transport.config import Config
from socialgraph import flags
from socialgraph.feeds import history, sources
from socialgraph.feeds.run import Run
from socialgraph.locks import holding
from socialgraph.models.feed import Source
from socialgraph.mongo import Doc, now, rows

log = logging.getLogger(__name__)
_threads: dict[ObjectId, threading.Thread] = {}


def lock_name(source_id: ObjectId) -> str:
    return f"feed/{source_id}"


def run_source(source_id: ObjectId, config: Config, *, only_if_due: bool = False) -> Doc | None:
    """The `FeedRun`; None if the source is off, not due or already running."""
    with holding(lock_name(source_id)) as held:
        source = rows(Source).find_one({"_id": source_id}) if held and sources.may_run(source_id) else None
        if source is None or (only_if_due and source["next_run_at"] > now()):
            return None
        run = Run(source)
        asyncio.run(run.go(config))
        return history.record(run)


def run_all(config: Config) -> list[tuple[Doc, Doc | None]]:
    """Runs each enabled source once, now, and gives each with its run."""
    enabled = _enabled({})
    runs: dict[ObjectId, Doc | None] = {}
    for thread in [_start(source["_id"], config, runs, only_if_due=False) for source in enabled]:
        thread.join()
    return [(source, runs.get(source["_id"])) for source in enabled]


def start_due(config: Config | None = None) -> list[threading.Thread]:
    """Returns at once, with the threads that it started."""
    due = [source["_id"] for source in _enabled({"next_run_at": {"$lte": now()}})]
    idle = [id for id in due if not (id in _threads and _threads[id].is_alive())]
    for id in idle:
        _threads[id] = _start(id, config or Config.from_environment(), {}, only_if_due=True)
    return [_threads[id] for id in idle]


def _enabled(query: Doc) -> list[Doc]:
    if not flags.is_on(flags.FEED_COLLECTION):
        return []
    return list(rows(Source).find({"enabled": True, **query}, {"feed": True, "keyword": True}))


def _start(
    source_id: ObjectId, config: Config, runs: dict[ObjectId, Doc | None], *, only_if_due: bool
) -> threading.Thread:
    def work() -> None:
        try:
            runs[source_id] = run_source(source_id, config, only_if_due=only_if_due)
        except Exception:
            log.exception("A run of the source %s could not be recorded", source_id)

    # A daemon, so that stopping never waits for a run. One left unrecorded is still due.
    thread = threading.Thread(target=work, name=lock_name(source_id), daemon=True)
    thread.start()
    return thread
