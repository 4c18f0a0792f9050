"""Sends the schedule's messages. It keeps no state, so it can be started anywhere, and more than once."""

import logging
import time
from typing import Any

from celery import Celery
from celery.beat import ScheduleEntry, Scheduler

RETRY_SECONDS = 2

log = logging.getLogger(__name__)


class Replacing(Scheduler):  # type: ignore[misc]
    """A message takes the place of one that still waits. Only a worker would notice that it has expired."""

    def apply_entry(self, entry: ScheduleEntry, producer: Any = None) -> None:
        while True:
            try:
                with self.app.producer_or_acquire() as sender:
                    sender.channel.queue_purge(entry.options["queue"])
                    self.apply_async(entry, producer=sender, advance=False)
            except Exception as error:  # kombu, redis and Celery each raise their own.
                log.warning("The broker is away; the schedule waits (%s)", error)
                time.sleep(RETRY_SECONDS)
            else:
                return

    @property
    def producer(self) -> None:
        """Celery's would wait for the broker without a word."""


def run(app: Celery) -> None:
    # Celery's default would be a time limit on every socket of the process.
    app.Beat(scheduler=Replacing, quiet=True, redirect_stdouts=False, socket_timeout=0).run()
