"""Time and peak memory for ten times a day's launches, against one day's, through pump.fun's polls."""

import asyncio
import math
from typing import Any

from benchmarks.rig.installation import Installation, Run, installation
from generators.transport.config import PREFIX
from socialgraph.demo.simulator.messages import Request, Response
from socialgraph.demo.simulator.providers.feeds.market import SECONDS_APART, market_of
from socialgraph.demo.simulator.server import Simulator
from socialgraph.demo.simulator.world import World

A_DAY = 48_000
A_POLL = 500
POLLING = """
from generators.transport.config import Config
from socialgraph.feeds.running import run_all
for _ in range({polls}):
    run_all(Config.from_environment())
"""


def run(size: int = A_DAY) -> dict[str, Any]:
    polls = math.ceil(size / A_POLL)
    with installation() as scratch:
        day, tenfold = (asyncio.run(_feed(scratch, polls * times)) for times in (1, 10))
    return {
        "launches": [polls * A_POLL, polls * A_POLL * 10],
        "seconds": [round(day.seconds, 1), round(tenfold.seconds, 1)],
        "time_ratio": round(tenfold.seconds / day.seconds, 2),
        "peak_megabytes": [round(day.peak_megabytes), round(tenfold.peak_megabytes)],
        "memory_ratio": round(tenfold.peak_megabytes / day.peak_megabytes, 2),
    }


async def _feed(scratch: Installation, polls: int) -> Run:
    simulator = Simulator(World())
    market, polled = market_of(simulator.world), 0
    market.depth, market.clock = A_POLL, lambda: 1_700_000_000 + polled * A_POLL * SECONDS_APART

    def launch_more(request: Request, right: Response) -> Response:
        """Each poll begins by reading robots.txt."""
        nonlocal polled
        polled += request.path == "/robots.txt"
        return right

    simulator.fault = launch_more
    scratch.use_database(f"feeds_{polls}")
    scratch.environment[f"{PREFIX}UPSTREAM"] = await simulator.start()
    scratch.run("feeds", "enable", "pumpfun")
    scratch.run("flag", "aggregator.collection", "on")
    result = await asyncio.to_thread(scratch.run, "shell", "--no-imports", "-c", POLLING.format(polls=polls))
    await simulator.stop()
    if (stored := scratch.database.tokens.estimated_document_count()) != polls * A_POLL:
        raise SystemExit(f"{stored} of {polls * A_POLL} launches were stored")
    return result
