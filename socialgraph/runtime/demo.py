"""The demo's surroundings: a database of its own, and the simulator in place of every provider."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from socialgraph.runtime.children import Child
from socialgraph.runtime.errors import StartError
from socialgraph.runtime.ports import free_port

# Every credential is replaced, so the user's real ones are never sent, even to the simulator.
VARIABLES = {
    "DEMO": "on",
    "PACING": "off",
    "PAID": "on",
    "TWITTERAPI_KEY": "demo-twitterapi-key",
    "SCRAPECREATORS_KEY": "demo-scrapecreators-key",
    "YOUTUBE_KEY": "demo-youtube-key",
    "GITHUB_TOKEN": "demo-github-token",
    "REDDIT_CLIENT_ID": "demo-reddit-client",
    "REDDIT_CLIENT_SECRET": "demo-reddit-secret",
    "TELEGRAM_BOT_TOKEN": "1000000:demo-telegram-token",
    "COINGECKO_KEY": "demo-coingecko-key",
    "JUPITER_KEY": "demo-jupiter-key",
}


@contextmanager
def surroundings() -> Iterator[None]:
    """Sets the environment for this process and its children. Enter it before Django reads settings."""
    os.environ.update({f"SOCIALGRAPH_{name}": value for name, value in VARIABLES.items()})
    with Child("simulator", "socialgraph.demo.simulator", "--port", free_port(), read_output=True) as child:
        origin = child.process.stdout.readline().strip() if child.process.stdout else ""
        if not origin:
            raise StartError("The simulator did not start.")
        os.environ["SOCIALGRAPH_UPSTREAM"] = origin
        yield
