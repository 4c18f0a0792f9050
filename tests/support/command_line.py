import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class CommandLine:
    """The real `manage.py` in a process of its own."""

    def __init__(self, **variables):
        self.variables = variables
        self.started = []

    def __call__(self, *args, input="", env=None, timeout=120):
        """Runs to the end. The result has `returncode`, `stdout` and `stderr`."""
        process = self.start(*args, env=env, stdin=subprocess.PIPE)
        output = process.communicate(input, timeout)
        return subprocess.CompletedProcess(process.args, process.returncode, *output)

    def start(self, *args, env=None, **options):
        """Starts a command, which is stopped when the test ends."""
        variables = {**os.environ, **self.variables, **(env or {})}
        variables.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
        process = subprocess.Popen(
            [sys.executable, ROOT / "manage.py", *map(str, args)],
            env={name: str(value) for name, value in variables.items() if value is not None},
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options},
        )
        self.started.append(process)
        return process

    def stop_all(self):
        for process in self.started:
            with process:
                process.terminate()
                try:
                    process.wait(30)
                except subprocess.TimeoutExpired:
                    process.kill()


@pytest.fixture
def cli(db, mongodb_uri):
    """`cli("export", "tokens")` runs that command on the test's database."""
    command_line = CommandLine(MONGODB_URI=mongodb_uri)
    yield command_line
    command_line.stop_all()


def wait_for(condition, seconds=60):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never became true"
        time.sleep(0.05)
    return value
