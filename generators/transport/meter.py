"""What one look-up has cost. It is counted from requests, so no generator can misreport it (R-14)."""

from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

from generators.contract.errors import Code, ExternalFetchError

T = TypeVar("T")


@dataclass(slots=True)
class Meter:
    # Answers fetched before this epoch time are not reused.
    not_before: float = 0
    # When the oldest answer that it did reuse was fetched.
    oldest_reused: float | None = None
    # A batched call is split between the look-ups that it served.
    calls: float = 0
    credits: float = 0
    dollars: float = 0
    attempted: bool = False
    # An auxiliary call failed, and trying again could help.
    gap: bool = False

    def take_share(self, other: "Meter", share: float) -> None:
        self.calls += other.calls * share
        self.credits += other.credits * share
        self.dollars += other.dollars * share
        self.attempted |= other.attempted
        self.gap |= other.gap


_current: ContextVar[Meter | None] = ContextVar("meter", default=None)


def current_meter() -> Meter:
    return _current.get() or Meter()


@contextmanager
def metering(meter: Meter) -> Iterator[Meter]:
    token = _current.set(meter)
    try:
        yield meter
    finally:
        _current.reset(token)


async def auxiliary(call: Awaitable[T]) -> T | None:
    """Await a call without which something complete remains. Failures that would recur are raised."""
    try:
        return await call
    except ExternalFetchError as error:
        if error.code not in (Code.TARGET_BLOCKED, Code.UPSTREAM_UNAVAILABLE, Code.RATE_LIMITED):
            raise
        current_meter().gap |= error.code is not Code.TARGET_BLOCKED
        return None
