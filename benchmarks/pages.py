"""Each page beside itself at a tenth of the data, and some beside Django's stock admin.

Times are medians through the whole WSGI application. The sides take turns, so other load falls on all alike.
"""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from statistics import median
from typing import Any

from benchmarks.rig.installation import ROOT, Installation, installation

GROWTH = 10
ROUNDS = 41
# One of the admin's pages gets this long, and at least three rounds.
ADMIN_SECONDS = 5
FILL = """
import json
from benchmarks.rig.addresses import addresses
from benchmarks.rig.filling import fill
print(json.dumps(addresses(fill({}))))
"""
# The role, and the settings. A reviewer's role takes a query to find, which an administrator's does not.
SITES = {"ours": ("reviewer", "socialgraph.settings"), "admin": ("admin", "benchmarks.rig.admin.settings")}
READS = ("find", "aggregate", "count", "distinct", "getMore")

Doc = dict[str, Any]
# Asks for a page by name, and returns its seconds.
Visit = Callable[[str], float]


def run(size: int = 1_000_000, rounds: int = ROUNDS) -> Doc:
    with installation() as scratch:
        return compare(scratch, {n: fill(scratch, n) for n in (size // GROWTH, size)}, rounds)


def fill(scratch: Installation, size: int) -> Doc:
    scratch.use_database(f"pages_{size}")
    return dict(json.loads(scratch.run("shell", "-v0", "-c", FILL.format(size)).output))


def compare(scratch: Installation, addresses: Mapping[int, Doc], rounds: int) -> Doc:
    tenth, size = sorted(addresses)
    with ExitStack() as stack:
        small, large, admin = (
            stack.enter_context(_visitor(scratch, n, site, addresses[n][site]))
            for n, site in ((tenth, "ours"), (size, "ours"), (size, "admin"))
        )
        pages = {name: _growth(scratch, name, small, large, rounds) for name in addresses[size]["ours"]}
        for name in addresses[size]["admin"]:
            ours, theirs = _medians(name, (large, admin), rounds, ADMIN_SECONDS)
            pages[name] |= {"admin_ms": round(theirs * 1000, 1), "admin_ratio": round(theirs / ours, 2)}
    return {"tokens": size, "growth": GROWTH, "pages": pages}


def _growth(scratch: Installation, name: str, small: Visit, large: Visit, rounds: int) -> Doc:
    before, after = _medians(name, (small, large), rounds)
    work = [_work(scratch, visit, name) for visit in (small, large)]
    figures = {"ms": [round(before * 1000, 1), round(after * 1000, 1)], "ratio": round(after / before, 2)}
    return figures | {counter: [each[counter] for each in work] for counter in work[0]}


def _medians(name: str, sides: tuple[Visit, ...], rounds: int, seconds: float = 60) -> list[float]:
    times: list[list[float]] = []
    # The first round warms the caches, and does not count.
    while len(times) <= rounds and (len(times) <= 3 or sum(map(sum, times)) < seconds):
        times.append([visit(name) for visit in sides])
    return [median(side) for side in zip(*times[1:], strict=True)]


def _work(scratch: Installation, visit: Visit, name: str) -> dict[str, int]:
    """By MongoDB's own counters. Its housekeeping can add to them, so this takes the least of two."""

    def counters() -> dict[str, int]:
        metrics = scratch.client.admin.command("serverStatus")["metrics"]
        return {
            "queries": sum(metrics["commands"][read]["total"] for read in READS),
            "keys_read": metrics["queryExecutor"]["scanned"],
            "documents_read": metrics["queryExecutor"]["scannedObjects"],
            "collection_scans": metrics["queryExecutor"]["collectionScans"]["nonTailable"],
        }

    first, _, second, _, third = counters(), visit(name), counters(), visit(name), counters()
    return {key: min(second[key] - first[key], third[key] - second[key]) for key in first}


@contextmanager
def _visitor(scratch: Installation, size: int, site: str, addresses: Mapping[str, str]) -> Iterator[Visit]:
    scratch.use_database(f"pages_{size}")
    role, settings = SITES[site]
    with subprocess.Popen(
        [sys.executable, "-m", "benchmarks.rig.visitor", role],
        env=scratch.environment | {"DJANGO_SETTINGS_MODULE": settings},
        cwd=ROOT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def visit(name: str) -> float:
            assert process.stdout
            print(addresses[name], file=process.stdin, flush=True)
            seconds, status = json.loads(process.stdout.readline())
            if status != "200 OK":
                raise SystemExit(f"{addresses[name]} answered {status}")
            return float(seconds)

        yield visit
