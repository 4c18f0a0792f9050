"""One home's mongod process. Callers hold the start lock (see `embedded`) while they change anything."""

import contextlib
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil

from socialgraph.runtime import programs, replica_set
from socialgraph.runtime.errors import StartError
from socialgraph.runtime.home import private_folder, secret
from socialgraph.runtime.ports import LOOPBACK, free_port, is_free

VERSION = "8.0"
START_SECONDS = 300  # Recovery after a kill replays the journal.
# Percent of the cache. Random keys touch every page of an index; the defaults keep writing them all out.
_EVICTION = (
    "eviction_dirty_target=25,eviction_dirty_trigger=40,"
    "eviction_updates_target=20,eviction_updates_trigger=35"
)


def default_cache_gb() -> float:
    """A quarter of the memory, since the collector and the pages share the machine."""
    return round(min(max(psutil.virtual_memory().total / 2**30 / 4, 0.25), 8), 2)


class Mongod:
    def __init__(self, home: Path, cache_gb: float | None = None) -> None:
        self.folder = private_folder(home / "mongodb")
        self.data = self.folder / "data"
        self.log = self.folder / "mongod.log"
        self.cache_gb = cache_gb or default_cache_gb()

    @property
    def port(self) -> int:
        return self._number("port")

    @property
    def password(self) -> str:
        return secret(self.folder / "password")

    @property
    def uri(self) -> str:
        login = f"{replica_set.USER}:{self.password}"
        return f"mongodb://{login}@{LOOPBACK}:{self.port or 1}/?directConnection=true&authSource=admin"

    def process(self) -> psutil.Process | None:
        """The live server. A recorded pid may be stale, or by now another program's."""
        for pid in filter(None, (self._number("pid"), self._number("data/mongod.lock"))):
            with contextlib.suppress(psutil.Error):
                process = psutil.Process(pid)
                if str(self.data) in process.cmdline():
                    return process
        return None

    def ensure(self, *, may_move: bool) -> None:
        """Leaves the server running and writable. It changes port only if `may_move`."""
        for _ in range(3):
            if not self.process():
                self._launch(may_move)
            if self._listens():
                replica_set.make_primary(self.port, self.password)
                return
        raise StartError(f"MongoDB did not start. The reason is at the end of {self.log}.")

    def stop(self) -> None:
        if process := self.process():
            with contextlib.suppress(psutil.NoSuchProcess):
                process.terminate()
                _wait_until_gone(process)

    def _launch(self, may_move: bool) -> None:
        program = programs.installed("mongodb", VERSION) / "mongod"
        with contextlib.suppress(psutil.Error):
            # A killed server has lost its command line a moment before it frees its port and files.
            if (pid := self._number("pid")) and not (dying := psutil.Process(pid)).cmdline():
                _wait_until_gone(dying, seconds=5)
        if not self.port or not is_free(self.port):
            if self.port and not may_move:
                raise StartError(f"Another program took MongoDB's port {self.port}. Restart socialgraph.")
            if self.port:  # mongod first asks the old port whether it is itself, and waits for an answer.
                print(f"Port {self.port} is taken; moving MongoDB (up to 30 s)", file=sys.stderr)
            (self.folder / "port").write_text(str(free_port()))
        private_folder(self.data)
        secret(self.folder / "keyfile")
        if self.log.exists():
            self.log.replace(self.log.with_suffix(".previous.log"))
        self.log.touch(mode=0o600)
        options = {
            "dbpath": self.data,
            "port": self.port,
            "bind_ip": LOOPBACK,
            "replSet": replica_set.NAME,
            "keyFile": self.folder / "keyfile",
            "oplogSize": 256,
            "wiredTigerCacheSizeGB": self.cache_gb,
            "wiredTigerEngineConfigString": _EVICTION,
            "slowms": 1000,
        }
        command = [str(program), "--quiet", "--nounixsocket"]
        command += [part for name, value in options.items() for part in (f"--{name}", str(value))]
        command += ["--setParameter=diagnosticDataCollectionEnabled=false"]
        command += ["--setParameter=shutdownTimeoutMillisForSignaledShutdown=0"]
        # Nothing reads old snapshots, and keeping them fills the cache under heavy writing.
        command += ["--setParameter=minSnapshotHistoryWindowInSeconds=5"]
        with self.log.open("a") as log:
            # A session of its own: Ctrl-C on one command must not reach a server that others use.
            child = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True, umask=0o077
            )
        (self.folder / "pid").write_text(str(child.pid))
        threading.Thread(target=child.wait, daemon=True).start()
        time.sleep(0.05)  # Its command line is blank for an instant after it starts.

    def _listens(self) -> bool:
        """Waits for our own process to hold the port, so the password never goes to a stranger."""
        deadline = time.monotonic() + START_SECONDS
        while (process := self.process()) and time.monotonic() < deadline:
            with contextlib.suppress(psutil.Error):
                if any(each.status == psutil.CONN_LISTEN for each in process.net_connections("tcp4")):
                    return True
            time.sleep(0.05)
        return False

    def _number(self, name: str) -> int:
        try:
            return max(int((self.folder / name).read_text()), 0)
        except (FileNotFoundError, ValueError):
            return 0


def _wait_until_gone(process: psutil.Process, seconds: float = 120) -> None:
    """Unlike `wait`, counts as gone a zombie that its parent has not collected."""
    deadline = time.monotonic() + seconds
    while process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1:
        if time.monotonic() > deadline:
            return
        time.sleep(0.02)
