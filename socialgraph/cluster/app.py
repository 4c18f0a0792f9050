"""The Celery app. A message only says "look whether something is due"; what is due is in MongoDB."""

import logging
import ssl
from datetime import UTC, datetime
from typing import Any

from celery import Celery, signals
from django.db import connection
from kombu.common import Broadcast
from kombu.entity import Queue

from socialgraph import schedule
from socialgraph.cluster import tasks
from socialgraph.cluster.broker import SETTING, broker_url
from socialgraph.mongo import Doc
from socialgraph.runtime.errors import StartError

COLLECT_EVERY = 0.5
# However often a message is sent, it outlasts a small difference between the machines' clocks.
SHORTEST_LIFE = 60
SOCKET_SECONDS = 10


def celery_app() -> Celery:
    if not (url := broker_url()):
        raise StartError(f"Set {SETTING} to use workers (docs/operations.md). The demo runs without them.")
    # Celery's fix-up for Django would close the database after each task, and import from the current folder.
    app = Celery("socialgraph", broker=url, fixups=[])
    app.task(name="collect", shared=False)(tasks.collect)
    app.task(name="chore", shared=False)(tasks.chore)

    everyone = Broadcast(queue_name("collect"))  # type: ignore[no-untyped-call]
    entries = {"collect": _entry("collect", [], COLLECT_EVERY, queue_name("collect"))}
    # Unless the sender declares it too, kombu takes the exchange for an ordinary one.
    entries["collect"]["options"]["declare"] = [everyone.exchange]
    queues: list[Queue] = [everyone]
    for chore in schedule.chores():
        entries[f"chore.{chore.name}"] = _entry("chore", [chore.name], chore.seconds, queue_name(chore.name))
        queues.append(Queue(queue_name(chore.name)))  # type: ignore[no-untyped-call]

    app.conf.update(
        beat_schedule=entries,
        task_queues=queues,
        task_ignore_result=True,
        result_expires=None,
        # The next message does as well as a lost one, so none is kept or sent again.
        task_publish_retry=False,
        broker_transport_options={
            "ack_emulation": False,
            "priority_steps": [0],
            "socket_timeout": SOCKET_SECONDS,
            "socket_connect_timeout": SOCKET_SECONDS,
            "socket_keepalive": True,
        },
        broker_connection_max_retries=None,
        worker_prefetch_multiplier=0,
        worker_enable_remote_control=False,
        # It cancels only tasks that are acknowledged late, which ours are not. Off, Celery warns.
        worker_cancel_long_running_tasks_on_connection_loss=True,
    )
    if url.startswith("rediss:"):
        app.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED}  # Celery would check nothing.
    signals.setup_logging.connect(_keep_our_logging)
    return app


def queue_name(name: str) -> str:
    """Installations on different databases can share a broker."""
    return f"{connection.settings_dict['NAME']}.{name}"


def _entry(task: str, args: list[str], seconds: float, queue: str) -> Doc:
    return {
        "task": task,
        "args": args,
        "schedule": seconds,
        # As on one machine, everything is due at the start.
        "last_run_at": datetime.fromtimestamp(0, UTC),
        "options": {"queue": queue, "expires": max(seconds, SHORTEST_LIFE)},
    }


def _keep_our_logging(**_: Any) -> None:
    """Below warnings, Celery logs every message."""
    logging.getLogger("celery").setLevel(logging.WARNING)
