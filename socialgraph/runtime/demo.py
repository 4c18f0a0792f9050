"""The demo's surroundings: a database of its own, and the simulator in place of every provider."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from generators.transport.config import KEYS, PREFIX
from socialgraph.runtime.children import Child
from socialgraph.runtime.errors import StartError

# Every credential is replaced, so the user's real ones are never sent, even to the simulator.
VARIABLES = {"DEMO": "on", "PACING": "off", "PAID": "on"} | {name: f"demo-{name.lower()}" for name in KEYS}


@contextmanager
def surroundings() -> Iterator[None]:
    """Sets the environment for this process and its children. Enter it before Django reads settings."""
    os.environ.update({PREFIX + name: value for name, value in VARIABLES.items()})
    os.environ.pop(f"{PREFIX}FXTWITTER_URL", None)  # The simulator knows only the public host.
    with Child("simulator", "socialgraph.demo.simulator", "--port", 0, read_output=True) as child:
        origin = child.process.stdout.readline().strip() if child.process.stdout else ""
        if not origin:
            raise StartError("The simulator did not start.")
        os.environ["SOCIALGRAPH_UPSTREAM"] = origin
        yield
