"""Which kinds of URL would be looked up now, rather than skipped."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from generators import router
from generators.contract.errors import Code, Deferred, ExternalFetchError, Skip
from generators.processor import Hop, Processor
from generators.transport.config import Config
from generators.transport.meter import Meter
from generators.transport.provider import Provider
from socialgraph.collection import ledger
from socialgraph.collection.outside import open_executor
from socialgraph.collection.shared_gate import SharedGate
from socialgraph.mongo import Doc, in_transaction, now


@dataclass(frozen=True)
class Openings:
    # Those that have a generator, and those of them that would not be skipped.
    generated: list[str]
    kinds: list[str]
    providers: list[str]
    # Not for calls, since its executor is closed.
    processor: Processor


async def find(config: Config) -> Openings:
    gate = SharedGate()
    async with open_executor(config, gate) as executor:
        processor = Processor(executor)
        for platform, generator in processor.generators.items():
            for provider, url in generator.providers.items():
                if isinstance(url, str) and not gate.is_paused_by_staff(platform):
                    await _probe_credit(processor, provider, url)
        provider_of = {
            kind: generator.provider_for(kind)
            for generator in processor.generators.values()
            for kind in generator.kinds
        }
        open_ = {kind: p for kind, p in provider_of.items() if p is None or _is_open(processor, p)}
    return Openings(
        sorted(provider_of), sorted(open_), sorted({p.name for p in open_.values() if p}), processor
    )


def _lacks_credit(processor: Processor, provider: Provider) -> bool:
    pause = processor.executor.gate.pause_of(provider)
    return bool(pause and pause.reason == Code.CREDIT_EXHAUSTED)


def _is_open(processor: Processor, provider: Provider) -> bool:
    """A provider that is only paused counts as open: its URLs wait in the queue."""
    try:
        with suppress(Deferred):
            processor.executor.check(provider)
    except (Skip, ExternalFetchError):
        return False
    return not _lacks_credit(processor, provider)


async def _probe_credit(processor: Processor, provider: Provider, url: str) -> None:
    """One look-up of something known to exist finds out, with no listed URL touched. The gate times it."""
    if not (_lacks_credit(processor, provider) and processor.executor.usable(provider)):
        return
    known, at, meter = router.classify(url), now(), Meter()
    assert known.url and known.target
    with suppress(Deferred):
        result = await processor.look_up(known.target, known.url, meter)
        assert not isinstance(result, Hop)
        attempt = ledger.entry(
            at=at,
            target=f"probe:{provider.name}",
            platform=known.target.platform,
            provider=provider.name,
            status=result.status,
            cause=result.cause,
            meter=meter,
            asked_by="upkeep",
        )
        await asyncio.to_thread(_record, attempt)


def _record(attempt: Doc) -> None:
    in_transaction(lambda session: ledger.record(session, [attempt]))
    ledger.tally([attempt])
