"""The executor as the app uses it, with pace, pauses and budgets shared between all processes."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from pymongo.errors import PyMongoError

from generators.transport.config import Config
from generators.transport.executor import Executor
from socialgraph.collection.shared_gate import SharedGate
from socialgraph.rate_storage import rate_storage

SYNC_EVERY = 0.5

log = logging.getLogger(__name__)


@asynccontextmanager
async def open_executor(
    config: Config | None = None, gate: SharedGate | None = None
) -> AsyncIterator[Executor]:
    config = config or Config.from_environment()
    gate = gate or SharedGate()
    await gate.sync()
    syncing = asyncio.create_task(_keep_in_step(gate))
    storage = await asyncio.to_thread(rate_storage) if config.pacing else None
    try:
        async with Executor(config, gate, storage) as executor:
            yield executor
    finally:
        syncing.cancel()
        with suppress(PyMongoError):
            await gate.sync()


async def _keep_in_step(gate: SharedGate) -> None:
    while True:
        await asyncio.sleep(SYNC_EVERY)
        try:
            await gate.sync()
        except PyMongoError as error:
            log.warning("Provider states could not be shared (%s)", type(error).__name__)
