"""Tries each provider that is set up on something known to exist."""

import asyncio
from dataclasses import dataclass, replace
from typing import Literal

from generators.contract.errors import Code, Deferred, ExternalFetchError
from generators.contract.results import NotCalled
from generators.processor import Processor
from generators.transport.config import PREFIX, Config
from generators.transport.executor import Executor
from generators.transport.provider import Provider
from socialgraph.collection.outside import open_executor
from socialgraph.collection.shared_gate import SharedGate, probe_now

State = Literal["works", "fails", "not set up", "not checked"]


@dataclass(frozen=True, slots=True)
class Finding:
    provider: str
    platforms: list[str]
    state: State
    detail: str


class _WatchingGate(SharedGate):
    """A look-up can fall back on another provider, so its result alone does not say that this one works."""

    def __init__(self) -> None:
        super().__init__()
        self.last_errors: dict[str, ExternalFetchError | None] = {}

    def report(self, provider: Provider, url: str, admitted: float, error: ExternalFetchError | None) -> None:
        super().report(provider, url, admitted, error)
        self.last_errors[provider.name] = error


async def check_providers(config: Config) -> list[Finding]:
    """Calls count against the pace and the budget like any other."""
    await asyncio.to_thread(probe_now)
    users: dict[str, tuple[Provider, list[str]]] = {}
    for platform, generator in Processor(Executor(config)).generators.items():
        for provider in generator.providers:
            users.setdefault(provider.name, (provider, []))[1].append(platform)

    async def finding(provider: Provider, platforms: list[str]) -> Finding:
        return Finding(provider.name, platforms, *await _check(provider, platforms[0], config))

    return list(await asyncio.gather(*(finding(*each) for each in users.values())))


async def _check(provider: Provider, platform: str, config: Config) -> tuple[State, str]:
    missing = config.missing(provider.needs)
    half_set_up = 0 < len(missing) < len(provider.needs)
    if provider.paid and not config.paid:
        missing.append(f"{PREFIX}PAID=on")
    if missing:
        return "fails" if half_set_up else "not set up", f"needs {' and '.join(missing)}"
    gate = _WatchingGate()
    # With paid calls on, a paid provider would answer in a free one's place.
    async with open_executor(replace(config, paid=provider.paid), gate) as executor:
        processor = Processor(executor)
        probes = {each.name: probe for each, probe in processor.generators[platform].providers.items()}
        if not (probe := probes[provider.name]):
            return "not checked", "no short link is known to last"
        try:
            failure = await processor.probe(probe)
        except Deferred as wait:
            return "not checked", str(wait)
    if error := gate.last_errors.get(provider.name):
        return "fails", _explained(str(error), provider)
    if isinstance(failure, NotCalled) or provider.name not in gate.last_errors:
        return "not checked", "its budget is spent, or it has asked us to wait"
    return ("fails", _explained(failure.cause, provider)) if failure else ("works", "")


def _explained(cause: str, provider: Provider) -> str:
    words = cause.replace("_", " ").replace(":", ": ")
    if cause.startswith(Code.CREDENTIAL_REJECTED) and provider.needs:
        return f"{words}; check {' and '.join(PREFIX + name for name in provider.needs)}"
    return words
