"""Named locks that hold across processes and machines, and end when their holder does."""

import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

import psutil
from bson import ObjectId
from pymongo.errors import DuplicateKeyError, PyMongoError

from socialgraph.models.lock import Lock
from socialgraph.mongo import Doc, now, rows

LEASE = timedelta(seconds=20)


def this_process() -> Doc:
    return {"host": socket.gethostname(), "pid": os.getpid()}


def has_ended(process: Doc) -> bool:
    """Known at once for a process of this machine; for others only their silence tells."""
    return process["host"] == socket.gethostname() and not psutil.pid_exists(process["pid"])


@contextmanager
def holding(name: str) -> Iterator[bool]:
    """Yields whether the lock was free. It never waits."""
    mine = {"_id": name, "holder": ObjectId()}
    if not _take(mine):
        yield False
        return
    locks, done = rows(Lock), threading.Event()

    def renew() -> None:
        while not done.wait(LEASE.total_seconds() / 4):
            with suppress(PyMongoError):
                locks.update_one(mine, {"$set": {"until": now() + LEASE}})

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield True
    finally:
        done.set()
        with suppress(PyMongoError):
            locks.delete_one(mine)


def _take(mine: Doc) -> bool:
    if held := rows(Lock).find_one({"_id": mine["_id"]}):
        if held["until"] > now() and not has_ended(held):
            return False
        rows(Lock).delete_one(held)
    try:
        rows(Lock).insert_one({**mine, "until": now() + LEASE, **this_process()})
    except DuplicateKeyError:
        return False
    return True
