"""Runs the simulator until it is stopped, and prints its origin once it listens."""

import argparse
import asyncio
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import uvloop

from socialgraph.demo.simulator.server import Simulator
from socialgraph.demo.simulator.world import World
from socialgraph.demo.stories import stage_on


async def serve(world: World, port: int, latency: float) -> None:
    print(await Simulator(world, latency).start(port), flush=True)
    await asyncio.Event().wait()


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--port", type=int, default=0)
parser.add_argument("--latency", type=float, default=0, help="seconds before each answer")
parser.add_argument("--demo", type=datetime.fromisoformat, help="script the demo that began at this time")
parser.add_argument("--journal", type=Path, help="a file that keeps made-up handles across restarts")
options = parser.parse_args()
scripted = stage_on(0, options.demo).world if options.demo else World()
if options.journal:
    scripted.remember_in(options.journal)
with suppress(KeyboardInterrupt):
    uvloop.run(serve(scripted, options.port, options.latency))
