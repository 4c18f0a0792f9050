"""The processes that a command keeps running beside itself."""

import contextlib
import logging
import os
import signal
import subprocess
import sys
import time
from typing import Self

from socialgraph.runtime.home import PACKAGE

log = logging.getLogger(__name__)
STOP_SECONDS = 20
LONGEST_PAUSE = 30


class Child:
    """`python -m MODULE ARGS`, running for the length of a `with` block."""

    def __init__(self, name: str, module: str, *args: object, read_output: bool = False) -> None:
        self.name = name
        # -P: whatever is in the current folder must not be imported in place of our code.
        self._command = [sys.executable, "-P", "-m", "socialgraph.runtime.tethered", module, *map(str, args)]
        self._output = subprocess.PIPE if read_output else sys.__stderr__
        self._pause = 0.5
        self._restart_at: float | None = None

    def __enter__(self) -> Self:
        paths = filter(None, (str(PACKAGE.parent), os.environ.get("PYTHONPATH")))
        # In a session of its own, Ctrl-C reaches only us, and we stop things in the right order.
        self.process = subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=self._output,
            text=True,
            start_new_session=True,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(paths)},
        )
        self._started = time.monotonic()
        return self

    def __exit__(self, *_: object) -> None:
        with self.process:
            try:
                self.process.terminate()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    self.process.wait(STOP_SECONDS)
            finally:
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(self.process.pid, signal.SIGKILL)  # Its own children too.

    def revive(self) -> None:
        """Call often. Starts the child again if it died, more slowly while it keeps dying."""
        now = time.monotonic()
        if self._restart_at is None and self.process.poll() is not None:
            self.__exit__()
            self._pause = 1 if now - self._started > 60 else min(self._pause * 2, LONGEST_PAUSE)
            self._restart_at = now + self._pause
            log.error(
                "The %s stopped (status %s); starting it again in %g s",
                self.name,
                self.process.returncode,
                self._pause,
            )
        elif self._restart_at is not None and now >= self._restart_at:
            self._restart_at = None
            self.__enter__()
