"""A Celery worker that takes every kind of task."""

import os

from celery import Celery
from celery.concurrency.thread import TaskPool

from socialgraph.cluster import tasks

# For the messages that are only dropped, while every job is under way.
SPARE_THREADS = 4


class Threads(TaskPool):  # type: ignore[misc]
    """Celery waits for its tasks to end, so they are told first."""

    def on_stop(self) -> None:
        tasks.stopping.set()
        super().on_stop()

    def on_terminate(self) -> None:
        tasks.stopping.set()


def run(app: Celery) -> int:
    """Returns the exit status."""
    worker = app.Worker(
        hostname=f"{os.getpid()}@%h",
        pool_cls=Threads,
        concurrency=len(app.conf.beat_schedule) + SPARE_THREADS,
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    try:
        worker.start()
    finally:
        tasks.stopping.set()
    return int(worker.exitcode or 0)
