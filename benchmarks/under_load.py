"""A new token's wait, and twenty people's pages, with the collector idle and behind a backlog."""

import json
import random
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import quantiles
from typing import Any

import httpx

from benchmarks.rig.installation import Installation, installation
from benchmarks.rig.launches import launch, launches_file
from socialgraph.runtime.ports import free_port

LATENCY = 0.1
PEOPLE = 20
PAGES_EACH = 25
SECONDS_READING = 2
NEW_TOKENS = 40
SIGN_IN = """
import json
from django.contrib.auth.models import User
from django.test import Client
from socialgraph.api import keys
user, client = User.objects.create_user("staff", is_staff=True), Client()
client.force_login(user)
cookie = client.cookies.output(attrs=[], header="").strip()
print(json.dumps({"Authorization": f"Bearer {keys.make(user.pk, 'bench')}", "Cookie": cookie}))
"""


def run(size: int = 50_000) -> dict[str, Any]:
    """`size` tokens list twice as many URLs."""
    with installation() as scratch:
        scratch.run("import_tokens", launches_file(scratch.folder, 1000))
        scratch.run("collect")
        paths = ["/", "/?status=ok", "/shared/", "/search/?q=coin"]
        paths += [f"/tokens/{token['_id']}/" for token in scratch.database.tokens.find(limit=4)]
        headers = json.loads(scratch.run("shell", "-v0", "-c", SIGN_IN).output)
        scratch.simulator(latency=LATENCY)
        with _serving(scratch, headers) as client:
            _browsing(client, paths, pages_each=2)
            idle = {"new_token": _new_tokens(scratch, client), "pages": _browsing(client, paths, PAGES_EACH)}
        scratch.run("import_tokens", launches_file(scratch.folder, size))
        with _serving(scratch, headers) as client:
            _browsing(client, paths, pages_each=2)
            busy = {"new_token": _new_tokens(scratch, client), "pages": _browsing(client, paths, PAGES_EACH)}
            left = scratch.database.tokens.count_documents({"social_urls.status": "pending"})
    return {
        "backlog_urls": size * 2,
        "tokens_still_pending_afterwards": left,
        "new_token_p95_seconds_over_latency": {
            "idle": round(idle["new_token"], 2),
            "busy": round(busy["new_token"], 2),
        },
        "pages_p95_ms": {"idle": round(idle["pages"] * 1000), "busy": round(busy["pages"] * 1000)},
        "pages_ratio": round(busy["pages"] / idle["pages"], 1),
    }


@contextmanager
def _serving(scratch: Installation, headers: dict[str, str]) -> Iterator[httpx.Client]:
    port = free_port()
    command = scratch.command("serve", "--port", port)
    with (
        subprocess.Popen(command, env=scratch.environment, stderr=subprocess.PIPE, text=True) as app,
        httpx.Client(
            base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=60, trust_env=False
        ) as client,
    ):
        try:
            assert app.stderr
            next(line for line in app.stderr if "socialgraph is at" in line)
            yield client
        finally:
            app.terminate()
            app.communicate()


def _new_tokens(scratch: Installation, client: httpx.Client) -> float:
    """From the post to the last status, less the calls of its longest look-up, which come in a row."""
    waits: list[float] = []
    for number in range(NEW_TOKENS):
        name = f"n{random.getrandbits(40):x}"
        token = launch(number, 1) | {"urls": [f"https://x.com/{name}", f"https://{name}.example.com/"]}
        this = {"address": token["address"]}
        time.sleep(random.uniform(0, 0.2))
        started = time.monotonic()
        client.post("/api/v1/tokens", json=token).raise_for_status()
        while scratch.database.tokens.find_one(this | {"social_urls.status": "pending"}, ["_id"]):
            time.sleep(0.01)
        waited = time.monotonic() - started
        targets = scratch.database.tokens.distinct("social_urls.target", this)
        calls = scratch.database.attempts.distinct("calls", {"target": {"$in": targets}})
        waits.append(waited - max(calls) * LATENCY)
    return quantiles(waits, n=20)[-1]


def _browsing(client: httpx.Client, paths: list[str], pages_each: int) -> float:
    """Any failed page ends the benchmark."""

    def person(_: int) -> list[float]:
        seconds = []
        for path in random.choices(paths, k=pages_each):
            time.sleep(random.uniform(0, 2 * SECONDS_READING))
            seconds.append(client.get(path).raise_for_status().elapsed.total_seconds())
        return seconds

    with ThreadPoolExecutor(PEOPLE) as people:
        return quantiles([each for visits in people.map(person, range(PEOPLE)) for each in visits], n=20)[-1]
