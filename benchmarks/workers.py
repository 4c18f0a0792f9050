"""One, two and four Celery workers on a backlog whose limit is the provider's latency.

Pacing is off, because a provider's pace holds for all workers together and more of them cannot beat it.
"""

import time
from typing import Any

from benchmarks.rig.cluster import cluster, wait_until
from benchmarks.rig.corpus import listing, written
from benchmarks.rig.installation import ALL_PROVIDERS, Installation, installation

LATENCY = 2
WORKERS = (1, 2, 4)


def run(size: int | None = None) -> dict[str, Any]:
    # A worker has 32 of TikTok's look-ups under way, few enough that the processors stay mostly idle.
    tokens = listing([f"https://www.tiktok.com/@acme{n}"] for n in range(size or 768))
    with installation() as scratch:
        scratch.environment |= ALL_PROVIDERS
        scratch.simulator(latency=LATENCY)
        runs = {count: _measure(scratch, tokens, count) for count in WORKERS}
    return {
        "tokens": len(tokens),
        "latency_seconds": LATENCY,
        "seconds_by_workers": {count: round(seconds, 1) for count, (seconds, _) in runs.items()},
        "times_one_worker": {count: round(runs[1][0] / seconds, 2) for count, (seconds, _) in runs.items()},
        "calls_by_workers": {count: calls for count, (_, calls) in runs.items()},
    }


def _measure(scratch: Installation, tokens: list[dict[str, Any]], workers: int) -> tuple[float, int]:
    """Seconds and calls. The platform is paused until all workers are up."""
    scratch.use_database(f"workers_{workers}")
    scratch.run("import_tokens", written(tokens, scratch.folder))
    pause = {"_id": "paused.tiktok", "on": True}
    scratch.database.flags.insert_one(pause)
    with cluster(scratch) as machines:
        machines.start("beat")
        machines.start_workers(workers)
        calls, started = sum(scratch.simulator().values()), time.monotonic()
        scratch.database.flags.delete_one(pause)
        wait_until(lambda: not machines.pending(), seconds=60 + len(tokens) * LATENCY)
        return time.monotonic() - started, sum(scratch.simulator().values()) - calls
