"""Sharing one home's MongoDB between processes: the first in starts it, the last out stops it.

Each user holds a shared lock on one file. The kernel drops the locks of a dead process, so none is
ever stale, and whoever can lock that file alone is the only user.
"""

import fcntl
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from socialgraph.runtime.errors import StartError
from socialgraph.runtime.mongod import Mongod

log = logging.getLogger(__name__)
WATCH_SECONDS = 0.5


@contextmanager
def running(server: Mongod) -> Iterator[str]:
    """Keeps the server up for the block, starting it again if it dies. Yields its URI."""
    leaving = threading.Event()
    with (server.folder / "users.lock").open("a") as users:
        try:
            with _start_lock(server):
                alone = _is_alone(users)
                fcntl.flock(users, fcntl.LOCK_SH)
                server.ensure(may_move=alone)
            threading.Thread(target=_watch, args=(server, leaving), daemon=True).start()
            yield server.uri
        finally:
            leaving.set()
            with _start_lock(server):
                if _is_alone(users):
                    server.stop()
                fcntl.flock(users, fcntl.LOCK_UN)


def _watch(server: Mongod, leaving: threading.Event) -> None:
    while not leaving.wait(WATCH_SECONDS):
        if server.process():
            continue
        with _start_lock(server):
            if leaving.is_set() or server.process():
                continue
            log.warning("MongoDB stopped; starting it again")
            try:
                server.ensure(may_move=False)
                continue
            except StartError as error:
                log.error("%s", error)
        leaving.wait(5)


@contextmanager
def _start_lock(server: Mongod) -> Iterator[None]:
    with (server.folder / "start.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _is_alone(users: IO[str]) -> bool:
    try:
        fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
