"""What a worker does with a message. Each job runs once at a time in a worker, which has a thread for each.

So a long job starves no other, and a message for a job that is under way is dropped.
"""

import asyncio
import logging
import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from socialgraph import schedule
from socialgraph.collection import process
from socialgraph.collection.collector import Collector

POLL = 0.2
REST_AFTER_FAILURE = 10

stopping = threading.Event()
log = logging.getLogger(__name__)
_under_way: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


def collect() -> None:
    """Lasts until the worker stops, so its connections and caches last too, and it outlives the broker."""
    _once_at_a_time("the collector", lambda: process.run(_collect_until_stopped()))


def chore(name: str) -> None:
    """Stopping does not wait for it: what a chore leaves undone is still due."""
    wanted = {each.name: each for each in schedule.chores()}[name]
    work = partial(_once_at_a_time, f"the chore {name}", wanted.run)
    thread = threading.Thread(target=work, name=name, daemon=True)
    thread.start()
    while thread.is_alive() and not stopping.is_set():
        thread.join(POLL)


def _once_at_a_time(job: str, work: Callable[[], object]) -> None:
    if stopping.is_set() or not _under_way[job].acquire(blocking=False):
        return
    try:
        work()
    except Exception:
        log.exception("A run of %s failed", job)
        stopping.wait(REST_AFTER_FAILURE)
    finally:
        _under_way[job].release()


async def _collect_until_stopped() -> None:
    running = asyncio.create_task(Collector(process.config()).run(until_idle=False))
    while not running.done() and not stopping.is_set():
        await asyncio.wait([running], timeout=POLL)
    running.cancel()
    with suppress(asyncio.CancelledError):
        await running
