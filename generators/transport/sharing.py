"""Fewer calls: one fetch for all who ask the same thing, and one call for many keys."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable, Mapping
from typing import Generic, TypeVar

from generators.transport.meter import Meter, current_meter, metering

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Shared(Generic[K, V]):
    """Fetches each key once for everyone who asks within `seconds`. Failures are shared but not kept."""

    def __init__(
        self, fetch: Callable[[K], Awaitable[V]], seconds: float, size: int = 30_000, *, answers: bool = True
    ) -> None:
        """Without `answers`, the age of its values says nothing about the age of a result."""
        self._answers = answers
        self._fetch = fetch
        self._seconds = seconds
        self._size = size
        self._kept: OrderedDict[K, tuple[float, V]] = OrderedDict()
        self._running: dict[K, tuple[float, asyncio.Task[V]]] = {}

    async def get(self, key: K) -> V:
        meter = current_meter()
        now = time.time()
        kept = self._kept.get(key)
        if kept and kept[0] >= max(now - self._seconds, meter.not_before):
            meter.attempted = True
            if self._answers:
                meter.oldest_reused = min(kept[0], meter.oldest_reused or now)
            return kept[1]
        running = self._running.get(key)
        if running and running[0] >= meter.not_before:
            meter.attempted = True
        else:
            running = self._running[key] = now, asyncio.create_task(self._run(key, now))
            # If all who asked are cancelled, as when the collector stops, its failure is nobody's news.
            running[1].add_done_callback(lambda task: task.cancelled() or task.exception())
        return await asyncio.shield(running[1])

    def put(self, key: K, value: V, at: float | None = None) -> None:
        """Keep a value that has just arrived another way, such as a whole author inside a post."""
        now = time.time()
        self._kept[key] = at or now, value
        self._kept.move_to_end(key)
        while self._kept and (
            len(self._kept) > self._size or next(iter(self._kept.values()))[0] < now - self._seconds
        ):
            self._kept.popitem(last=False)

    def forget(self, key: K) -> None:
        self._kept.pop(key, None)

    async def _run(self, key: K, started: float) -> V:
        try:
            value = await self._fetch(key)
            self.put(key, value, started)
            return value
        finally:
            if self._running.get(key, (None,))[0] == started:
                del self._running[key]


class Batched(Generic[K, V]):
    """Gathers the keys asked for within `linger` seconds into calls of at most `size`.

    `fetch` leaves out the keys that the provider left out, and gives an exception as the value of one that
    it could not read, so that one bad item fails alone. Wrap `get` in `Shared` to reuse answers.
    """

    def __init__(
        self,
        fetch: Callable[[list[K]], Awaitable[Mapping[K, V | Exception]]],
        size: int,
        linger: float = 0.05,
    ) -> None:
        self._fetch = fetch
        self._size = size
        self._linger = linger
        self._waiting: dict[K, list[tuple[asyncio.Future[V | None], Meter]]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._calls: set[asyncio.Task[None]] = set()

    async def get(self, key: K) -> V | None:
        loop = asyncio.get_running_loop()
        future: asyncio.Future[V | None] = loop.create_future()
        self._waiting.setdefault(key, []).append((future, current_meter()))
        if len(self._waiting) >= self._size:
            self._send()
        elif self._timer is None:
            self._timer = loop.call_later(self._linger, self._send)
        return await future

    def _send(self) -> None:
        if self._timer:
            self._timer.cancel()
        batch, self._waiting, self._timer = self._waiting, {}, None
        call = asyncio.create_task(self._call(batch))
        self._calls.add(call)
        call.add_done_callback(self._calls.discard)

    async def _call(self, batch: dict[K, list[tuple[asyncio.Future[V | None], Meter]]]) -> None:
        values: Mapping[K, V | Exception]
        with metering(Meter()) as cost:
            try:
                values = await self._fetch(list(batch))
            except Exception as error:
                values = dict.fromkeys(batch, error)
        for key, askers in batch.items():
            value = values.get(key)
            for future, meter in askers:
                meter.take_share(cost, 1 / len(batch) / len(askers))
                if future.done():
                    continue
                if isinstance(value, Exception):
                    future.set_exception(value)
                else:
                    future.set_result(value)
