"""Gathers outcomes into batches, by size and by a short timer, and stores them beside the event loop."""

import asyncio
from collections.abc import Callable

from socialgraph.collection.outcome import Outcome
from socialgraph.collection.storing import Store

BATCH = 500


class Outlet:
    def __init__(self, store: Store, linger: float, done: Callable[[list[Outcome]], None]) -> None:
        self.waiting: list[Outcome] = []
        self._store = store
        self._linger = linger
        self._done = done
        self._arrived = asyncio.Event()

    def put(self, outcome: Outcome) -> None:
        self.waiting.append(outcome)
        self._arrived.set()

    async def run(self) -> None:
        while True:
            await self._arrived.wait()
            if len(self.waiting) < BATCH:
                await asyncio.sleep(self._linger)
            batch, self.waiting = self.waiting[:BATCH], self.waiting[BATCH:]
            unfinished = await asyncio.to_thread(self._store, batch)
            self.waiting += unfinished
            if not self.waiting:
                self._arrived.clear()
            again = {outcome.target for outcome in unfinished}
            self._done([outcome for outcome in batch if outcome.target not in again])
