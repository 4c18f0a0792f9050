"""Runs the simulator until it is stopped, and prints its origin once it listens."""

import argparse
import asyncio
from contextlib import suppress

import uvloop

from socialgraph.demo.simulator.server import Simulator
from socialgraph.demo.simulator.world import World


async def serve(port: int, latency: float) -> None:
    print(await Simulator(World(), latency).start(port), flush=True)
    await asyncio.Event().wait()


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--port", type=int, default=0)
parser.add_argument("--latency", type=float, default=0, help="seconds before each answer")
options = parser.parse_args()
with suppress(KeyboardInterrupt):
    uvloop.run(serve(options.port, options.latency))
