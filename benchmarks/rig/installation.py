"""A scratch installation with its own MongoDB and simulator, driven through the real commands."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx
import psutil
from pymongo import MongoClient
from pymongo.database import Database

from generators.transport.config import KEYS, PREFIX
from socialgraph.demo.simulator.server import CONTROL_HOST
from socialgraph.runtime import embedded
from socialgraph.runtime.mongod import Mongod

ROOT = Path(__file__).resolve().parents[2]
ALL_PROVIDERS = {PREFIX + name: "benchmark" for name in KEYS} | {
    f"{PREFIX}PAID": "on",
    f"{PREFIX}DAILY_BUDGET": "1000",
}


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    # Of the process and its children together.
    peak_megabytes: float
    output: str


def measured(
    command: list[Any], environment: Mapping[str, str] | None = None, *, keep_output: bool = True
) -> Run:
    with tempfile.TemporaryFile("w+") as output, ExitStack() as stack:
        started, before, peak = time.monotonic(), os.times(), 0
        process = psutil.Popen(command, env=environment, stdout=output if keep_output else subprocess.DEVNULL)
        stack.callback(lambda: None if process.poll() is not None else process.terminate())
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(True))))
            time.sleep(0.1)
        if process.returncode:
            raise SystemExit(f"{' '.join(map(str, command))} exited with {process.returncode}")
        after = os.times()
        cpu = after.children_user + after.children_system - before.children_user - before.children_system
        output.seek(0)
        return Run(time.monotonic() - started, cpu, peak / 2**20, output.read())


class Installation:
    def __init__(self, folder: Path, server: Mongod, upstream: str) -> None:
        self.folder = folder
        self.server = server
        self.upstream = upstream
        self.client: MongoClient[dict[str, Any]] = MongoClient(server.uri, tz_aware=True)
        # The user's own keys and settings never reach a benchmark.
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith(PREFIX)
        } | {
            "MONGODB_URI": server.uri,
            f"{PREFIX}HOME": str(folder),
            f"{PREFIX}DATABASE": "socialgraph",
            f"{PREFIX}UPSTREAM": upstream,
            f"{PREFIX}PACING": "off",
        }

    @property
    def database(self) -> Database[dict[str, Any]]:
        return self.client[self.environment[f"{PREFIX}DATABASE"]]

    def use_database(self, name: str) -> None:
        self.environment[f"{PREFIX}DATABASE"] = name

    def command(self, *args: object) -> list[str]:
        return [sys.executable, str(ROOT / "manage.py"), *map(str, args)]

    def run(self, *args: object, keep_output: bool = True) -> Run:
        return measured(self.command(*args), self.environment, keep_output=keep_output)

    def simulator(self, **orders: object) -> dict[str, int]:
        """Set `latency` or `faults`. Returns the requests so far, by host."""
        reply = httpx.post(self.upstream, json=orders, headers={"Host": CONTROL_HOST}, trust_env=False)
        return dict(reply.json())


@contextmanager
def installation() -> Iterator[Installation]:
    simulator = [sys.executable, "-m", "socialgraph.demo.simulator"]
    with (
        tempfile.TemporaryDirectory(prefix="socialgraph-bench-") as folder,
        embedded.running(server := Mongod(Path(folder))),
        subprocess.Popen(simulator, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process,
    ):
        try:
            assert process.stdout
            scratch = Installation(Path(folder), server, process.stdout.readline().strip())
            with scratch.client:
                yield scratch
        finally:
            process.terminate()
