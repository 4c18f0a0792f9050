"""The executor as the app uses it, with pace, pauses and budgets shared between all processes."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache

from django.db import connection
from limits.storage import MongoDBStorage
from pymongo.errors import PyMongoError

from generators.transport.config import Config
from generators.transport.executor import Executor
from socialgraph.collection.shared_gate import SharedGate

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
    where = connection.settings_dict["HOST"], connection.settings_dict["NAME"]
    try:
        async with Executor(config, gate, pace_storage(*where) if config.pacing else None) as executor:
            yield executor
    finally:
        syncing.cancel()
        with suppress(PyMongoError):
            await gate.sync()


@cache
def pace_storage(uri: str, database: str) -> MongoDBStorage:
    return MongoDBStorage(
        uri, database, counter_collection_name="pace_counters", window_collection_name="pace_windows"
    )


async def _keep_in_step(gate: SharedGate) -> None:
    while True:
        await asyncio.sleep(SYNC_EVERY)
        try:
            await gate.sync()
        except PyMongoError as error:
            log.warning("Provider states could not be shared (%s)", type(error).__name__)
