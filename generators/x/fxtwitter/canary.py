"""FxTwitter also says "not found" when it is down, so that is believed only if it finds something afterwards.

What it found beforehand proves nothing: the outage may have begun since.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from generators.contract.errors import Deferred, ExternalFetchError, unreadable

# Seconds to wait, in steps, for another look-up to find something, which saves the call.
PATIENCE = (0.15, 0.35)


class Canary:
    def __init__(self, check: Callable[[], Awaitable[None]]) -> None:
        """`check` asks for something known to exist, and raises if that is not found."""
        self._check = check
        self._turn = asyncio.Lock()
        self._found_at = 0.0
        self._under_way = 0
        self._failure: tuple[float, ExternalFetchError] | None = None

    @contextmanager
    def asking(self) -> Iterator[float]:
        """Around a call. Yields the time, which `found` takes back."""
        self._under_way += 1
        try:
            yield time.monotonic()
        finally:
            self._under_way -= 1

    def found(self, asked_at: float) -> None:
        self._found_at = max(self._found_at, asked_at)

    async def vouch(self) -> None:
        """Raise unless the "not found" that has just come can be believed. One check serves all who wait."""
        missed_at = time.monotonic()
        for seconds in PATIENCE:
            if not self._under_way:  # Nothing else is being looked up, so waiting would save nothing.
                break
            await asyncio.sleep(seconds)
            if self._found_at >= missed_at:
                return
        async with self._turn:
            if self._failure and self._failure[0] >= missed_at:
                raise self._failure[1]
            if self._found_at < missed_at:
                await self._ask()

    async def _ask(self) -> None:
        asked_at = time.monotonic()
        try:
            await self._check()
        except Deferred:
            raise unreadable("absence_unconfirmed") from None
        except ExternalFetchError as error:
            self._failure = time.monotonic(), error
            raise
        self.found(asked_at)
