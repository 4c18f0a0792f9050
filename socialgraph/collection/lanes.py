"""Each provider has a lane as wide as its pace, so a slow or paused one holds up no other."""

import time
from dataclasses import dataclass
from functools import cache

from generators import router
from generators.contract.errors import Code
from generators.processor import Processor
from generators.transport.provider import Provider
from socialgraph.collection.shared_gate import SharedGate

WIDEST = 200
WIDEST_BATCHED = 400
# A lane holds about this many seconds of its provider's pace, which is all that new work waits behind.
SECONDS_HELD = 2


@dataclass(frozen=True, slots=True)
class Lane:
    # The provider's; empty for the kinds that need no call.
    name: str
    kinds: list[str]
    width: int
    probing: bool


@cache
def platform_of_kind() -> dict[str, str]:
    return {kind: router.classify(urls[0]).platform or "" for kind, urls in router.examples().items()}


def open_lanes(processor: Processor, gate: SharedGate) -> list[Lane]:
    lanes: dict[str, Lane] = {}
    for kind, platform in platform_of_kind().items():
        if gate.is_paused_by_staff(platform):
            continue
        provider = processor.provider_for(platform, kind)
        pause = gate.pause_of(provider) if provider else None
        # Without credit the lane stays open, so that its URLs are marked as skipped.
        if pause and pause.until > time.time() and pause.reason != Code.CREDIT_EXHAUSTED:
            continue
        name = provider.name if provider else ""
        if name not in lanes:
            probing = bool(pause and pause.until <= time.time())
            lanes[name] = Lane(name, [], 1 if probing else width_of(provider, processor), probing)
        lanes[name].kinds.append(kind)
    return list(lanes.values())


def width_of(provider: Provider | None, processor: Processor) -> int:
    """How many look-ups to have under way."""
    executor = processor.executor
    if provider is None or provider.origin is None or not executor.usable(provider):
        return WIDEST
    calls = provider.in_flight
    if executor.config.pacing:
        calls = min(calls, max(1, round(SECONDS_HELD / provider.interval)))
    return min(calls * provider.batch, WIDEST_BATCHED if provider.batch > 1 else WIDEST)
