"""The demo's surroundings: a database of its own, and the simulator in place of every provider."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from generators.transport.config import KEYS, PREFIX
from socialgraph.runtime.children import Child
from socialgraph.runtime.errors import StartError
from socialgraph.runtime.home import home, written_once

# The demo goes without this one, so that it has URLs that wait for a key.
MISSING_KEY = "YOUTUBE_KEY"
# Every credential is replaced, so the user's real ones are never sent, even to the simulator.
VARIABLES = {"DEMO": "on", "PACING": "off", "PAID": "on"} | {name: f"demo-{name.lower()}" for name in KEYS}


def began() -> datetime:
    """When this home's demo first started. The stories' dates count back from it."""
    path = home() / "demo-began"
    return datetime.fromisoformat(written_once(path, datetime.now(UTC).isoformat(timespec="seconds")))


@contextmanager
def surroundings() -> Iterator[None]:
    """Sets the environment for this process and its children. Enter it before Django reads settings."""
    os.environ.update({PREFIX + name: value for name, value in VARIABLES.items()})
    os.environ.pop(f"{PREFIX}FXTWITTER_URL", None)  # The simulator knows only the public host.
    del os.environ[PREFIX + MISSING_KEY]
    arguments = ("--port", 0, "--demo", began().isoformat(), "--journal", home() / "demo-handles")
    with Child("simulator", "socialgraph.demo.simulator", *arguments, read_output=True) as child:
        origin = child.process.stdout.readline().strip() if child.process.stdout else ""
        if not origin:
            raise StartError("The simulator did not start.")
        os.environ["SOCIALGRAPH_UPSTREAM"] = origin
        yield
