"""One process at a time refreshes a platform, and each platform has a thread of its own."""

import asyncio
import logging
import time

from pymongo.errors import PyMongoError

from generators.transport.config import Config
from socialgraph.locks import holding
from socialgraph.mongo import is_outage, now
from socialgraph.refresh import due
from socialgraph.refresh.lane import Lane, Run
from socialgraph.refresh.summary import Summary

# The schedule then lets go of the lock, so that a command can have it.
TURN_SECONDS = 300
LOCK_POLL = 0.2

log = logging.getLogger(__name__)


def take_turn(platform: str, config: Config | None = None) -> None:
    """What the schedule does."""
    end = time.monotonic() + TURN_SECONDS
    config = config or Config.from_environment()
    _try(platform, Run(config, Summary(), None, "schedule", until=end))


def finish(platform: str, run: Run) -> None:
    """Returns once nothing is due by the run's time, whoever read it, or the platform is hindered."""
    while not run.stopped():
        try:
            if _try(platform, run):
                return
        except PyMongoError as error:
            if not is_outage(error):
                raise
            log.warning("The database is away; refresh waits (%s)", type(error).__name__)
        time.sleep(LOCK_POLL)


def _try(platform: str, run: Run) -> bool:
    """False if another process is at it."""
    if not due.take(platform, run.due_by or now(), 1):
        return True
    with holding(f"refresh/{platform}") as held:
        if held:
            asyncio.run(Lane(platform, run).work())
        return held
