"""Spaces calls out, first come first served, and turns away those that would wait too long."""

import asyncio
import time
from dataclasses import dataclass, field

from cachetools import TLRUCache
from limits.errors import StorageError
from limits.storage import MemoryStorage, Storage
from limits.strategies import MovingWindowRateLimiter

from generators.contract.errors import Deferred
from generators.transport.provider import Provider

MAX_WAIT = 15.0


@dataclass(slots=True)
class _Line:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0


class Pacer:
    def __init__(self, pacing: bool, storage: Storage | None) -> None:
        """Processes that are given the same `storage` share one pace."""
        self._limiter = MovingWindowRateLimiter(storage or MemoryStorage()) if pacing else None
        self._lines: dict[str, _Line] = {}
        self._held: TLRUCache[str, float] = TLRUCache(10_000, lambda _key, until, _now: until, time.time)

    def hold(self, key: str, seconds: float) -> None:
        """The other side asked us to wait, which counts even with pacing off."""
        self._held[key] = max(time.time() + seconds, self._held.get(key, 0))

    async def wait(self, provider: Provider, key: str) -> None:
        await self._wait_out_hold(provider, key)
        if self._limiter is None:
            return
        line = self._lines.setdefault(key, _Line())
        # A provider's own lane is only as wide as its pace; a host can be any share of the websites' lane.
        if provider.origin is None and line.length * provider.interval > MAX_WAIT:
            raise Deferred(provider.name, line.length * provider.interval)
        line.length += 1
        try:
            async with line.turn:
                while not await asyncio.to_thread(self._limiter.hit, provider.limit, key):
                    window = await asyncio.to_thread(self._limiter.get_window_stats, provider.limit, key)
                    await self._sleep(provider, window.reset_time - time.time())
                await self._wait_out_hold(provider, key)
        except StorageError:
            raise Deferred(provider.name, 2) from None
        finally:
            line.length -= 1
            if not line.length:
                del self._lines[key]

    async def _wait_out_hold(self, provider: Provider, key: str) -> None:
        while self._held and (until := self._held.get(key)):
            await self._sleep(provider, until - time.time())

    async def _sleep(self, provider: Provider, seconds: float) -> None:
        if seconds > MAX_WAIT:
            raise Deferred(provider.name, seconds)
        await asyncio.sleep(max(seconds, 0.01))
