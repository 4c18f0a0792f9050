"""Valkey, beat and workers around a scratch installation, each a real process on loopback."""

import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

from redis import Redis

from benchmarks.rig.installation import Installation
from socialgraph.cluster.broker import SETTING
from socialgraph.runtime import programs
from socialgraph.runtime.ports import LOOPBACK, free_port

VALKEY = "9.0"

T = TypeVar("T")


def wait_until(condition: Callable[[], T], seconds: float = 90) -> T:
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s in vain.")
        time.sleep(0.1)
    return value


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


@contextmanager
def running(command: list[Any], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen([str(part) for part in command], stdin=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.kill()


class Cluster:
    def __init__(self, scratch: Installation, stack: ExitStack) -> None:
        self.scratch = scratch
        self._stack = stack
        self._port = free_port()
        self.url = f"redis://{LOOPBACK}:{self._port}/0"
        self.broker = stack.enter_context(Redis.from_url(self.url))
        self.start_broker()

    def start_broker(self) -> None:
        program = programs.installed("valkey-server", VALKEY) / "valkey-server"
        command = [program, "--bind", LOOPBACK, "--port", self._port, "--save", ""]
        self.valkey = self._stack.enter_context(
            running(command, cwd=self.scratch.folder, stdout=subprocess.DEVNULL)
        )
        wait_until(lambda: listens(self._port))

    def start(self, command: str) -> subprocess.Popen[bytes]:
        environment = self.scratch.environment | {SETTING: self.url}
        return self._stack.enter_context(running(self.scratch.command(command), env=environment))

    def start_workers(self, count: int) -> list[subprocess.Popen[bytes]]:
        """Returns once each of them collects, which takes a beat."""
        workers = [self.start("worker") for _ in range(count)]
        pids = {worker.pid for worker in workers}
        wait_until(lambda: pids <= set(self.scratch.database.collectors.distinct("pid")))
        return workers

    def holding_work(self) -> set[int]:
        """The workers that have leased a work item, by pid."""
        owners = self.scratch.database.work_items.distinct("owner")
        return set(self.scratch.database.collectors.distinct("pid", {"_id": {"$in": owners}}))

    def pending(self) -> int:
        return self.scratch.database.tokens.count_documents({"social_urls.status": "pending"})


@contextmanager
def cluster(scratch: Installation) -> Iterator[Cluster]:
    with ExitStack() as stack:
        yield Cluster(scratch, stack)
