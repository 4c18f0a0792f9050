"""Look-ups that share nothing but the socket, so that many run side by side, each with its own fault."""

import asyncio
from dataclasses import dataclass, field, replace
from itertools import count

from generators.contract.errors import Deferred
from generators.contract.generator import Known
from generators.contract.results import SKIPPED, Found
from generators.processor import Processor
from generators.transport.executor import Executor
from generators.transport.meter import Meter
from generators.transport.wire import Wire
from socialgraph.demo.simulator.faults import FAULTS
from tests.contract.cast import Cast
from tests.support.simulator import look_up

SIDE_BY_SIDE = 50
_FAULT_HEADER = "X-Contract-Fault"


@dataclass
class Trial:
    """One look-up of a URL, or one rereading of an object."""

    subject: object
    config: object
    # The URL of the call that is spoiled, and how.
    spoiled: str | None = None
    fault: object = None
    result: object = None
    meter: Meter = field(default_factory=Meter)
    calls: list = field(default_factory=list)
    replies: dict = field(default_factory=dict)

    @property
    def status(self):
        return "deferred" if isinstance(self.result, Deferred) else getattr(self.result, "status", "ok")

    @property
    def cause(self):
        return getattr(self.result, "cause", None)

    @property
    def needs_a_key(self):
        return self.status in SKIPPED or (self.cause or "").endswith("id_hidden")

    @property
    def objects(self):
        if isinstance(self.result, Found):
            return [each for bundle in self.result.graph.bundles for each in bundle.objects()]
        return [self.result] if self.status == "ok" else []

    def __str__(self):
        name = self.subject if isinstance(self.subject, str) else f"rereading {self.subject.url}"
        return f"{name} ({'with' if self.config.keys else 'no'} keys) gave {self.status}, {self.cause}"


class Bench:
    def __init__(self, upstream, generator):
        self.upstream, self.generator = upstream, generator
        self.cast = Cast(upstream.world, generator)
        self.configs = (upstream.config(), upstream.full_config())
        self._wire, self._turns = Wire(upstream.origin), asyncio.Semaphore(SIDE_BY_SIDE)
        self._faults, self._numbers = {}, count()
        upstream.requests, upstream.fault = None, self._spoil

    async def close(self):
        await self._wire.close()

    async def each_way(self, subjects):
        """Each subject with and without keys, less the keyless ones that cannot be read without."""
        trials = await self.run(Trial(each, config) for each in subjects for config in self.configs)
        return [trial for trial in trials if trial.config.keys or not trial.needs_a_key]

    async def of(self, *things):
        return await self.each_way([self.cast.url(thing) for thing in things])

    async def everything(self):
        return await self.each_way(self.cast.urls())

    async def run(self, trials):
        return await asyncio.gather(*map(self._run, trials))

    async def _run(self, trial):
        async with self._turns:
            executor = Executor(trial.config)
            executor._wire = _Tap(self._wire, trial, self._number(trial.fault))
            processor, subject = Processor(executor), trial.subject
            processor.generators[self.generator.platform] = self.generator(executor)
            try:
                if isinstance(subject, str):
                    trial.result = await look_up(processor, subject, trial.meter)
                else:
                    handle = getattr(subject, "handle", None)
                    known = Known(subject.kind, subject.platform_key, subject.subtype, handle, subject.url)
                    trial.result = await processor.reread(subject.platform, known, trial.meter)
            except Deferred as wait:
                trial.result = wait
        return trial

    def _number(self, fault):
        self._faults[number := str(next(self._numbers))] = fault
        return number

    def _spoil(self, request, right):
        fault = self._faults.get(request.headers.get(_FAULT_HEADER))
        return fault(request, right) if fault else right


@dataclass
class _Tap:
    wire: Wire
    trial: Trial
    number: str

    async def exchange(self, provider, method, url, headers, body):
        self.trial.calls.append((provider, str(url)))
        if str(url) == self.trial.spoiled:
            headers = {**headers, _FAULT_HEADER: self.number}
            provider = replace(provider, timeout=0.02) if self.trial.fault is FAULTS["hang"] else provider
        reply = self.trial.replies[str(url)] = await self.wire.exchange(provider, method, url, headers, body)
        return reply
