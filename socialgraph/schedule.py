"""What runs by itself beside the collector: each area's `chores.CHORES`, and the followers."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module

from pymongo.errors import PyMongoError

from socialgraph import changes
from socialgraph.locks import holding
from socialgraph.mongo import is_outage

FOLLOW_EVERY = 0.25

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Chore:
    name: str
    # It finds out for itself what is due, so running it late or twice does no harm.
    work: Callable[[], object]
    seconds: float
    # It makes URLs due, so `collect` runs it first.
    before_collect: bool = False
    # False if it takes its own locks.
    alone: bool = True

    def run(self) -> None:
        if not self.alone:
            self.work()
            return
        with holding(f"chore/{self.name}") as held:
            if held:
                self.work()


@cache
def chores() -> list[Chore]:
    modules = (import_module(f"socialgraph.{area}.chores") for area in changes.areas_with("chores"))
    followers = (
        Chore(f"follow.{area}", partial(changes.catch_up, area), FOLLOW_EVERY, alone=False)
        for area in changes.areas_with("follower")
    )
    return [*followers, *(chore for module in modules for chore in module.CHORES)]


def start(these: list[Chore], stop: threading.Event) -> list[threading.Thread]:
    """Each has a thread, so a slow or failing one holds up no other."""
    threads = [threading.Thread(target=_repeat, args=(c, stop), name=c.name, daemon=True) for c in these]
    for thread in threads:
        thread.start()
    return threads


def finish_following() -> None:
    """Returns once every follower is up to date. It waits for another process, and for the database."""
    while True:
        try:
            if changes.catch_up_all():
                return
        except PyMongoError as error:
            if not is_outage(error):
                raise
        time.sleep(0.05)


def _repeat(chore: Chore, stop: threading.Event) -> None:
    while not stop.is_set():
        try:
            chore.run()
        except Exception:
            log.exception("The chore %s failed", chore.name)
            stop.wait(10)
        stop.wait(chore.seconds)
