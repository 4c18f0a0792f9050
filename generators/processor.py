"""Runs one look-up and turns however it ends into a result. Only here does a failure become a status."""

import logging
from collections.abc import Awaitable
from dataclasses import dataclass
from typing import TypeVar

from generators import router
from generators.contract.errors import BrokenContract, Code, Deferred, ExternalFetchError, Skip
from generators.contract.generator import Absent, Generator, Known, LeadsTo, Probe
from generators.contract.graph import Graph
from generators.contract.objects import Object
from generators.contract.results import Found, NoGraph, NotCalled, Result
from generators.contract.target import Target
from generators.registry import generator_classes
from generators.transport.executor import Executor
from generators.transport.meter import Meter, metering
from generators.transport.provider import Provider

MAX_HOPS = 10

log = logging.getLogger(__name__)
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Hop:
    """A short link's look-up ended at another target, whose result it takes."""

    url: str
    target: Target


class Processor:
    """Its look-ups raise `Deferred` when they should be made later, and nothing else."""

    def __init__(self, executor: Executor) -> None:
        self.executor = executor
        self.generators: dict[str, Generator] = {
            platform: generator(executor) for platform, generator in generator_classes().items()
        }

    def provider_for(self, platform: str, source_type: str) -> Provider | None:
        generator = self._generator(platform, source_type)
        return generator.provider_for(source_type) if generator else None

    async def look_up(self, target: Target, url: str, meter: Meter) -> Result | Hop:
        with metering(meter):
            return await _judged(self._follow(target, url, meter))

    async def reread(self, platform: str, known: Known, meter: Meter) -> Object | NotCalled | NoGraph:
        with metering(meter):
            answer = await _judged(self.generators[platform].reread(known))
        return NoGraph(answer.status, answer.cause) if isinstance(answer, Absent) else answer

    async def probe(self, probe: Probe) -> NotCalled | NoGraph | None:
        """None if it worked."""
        if isinstance(probe, str):
            known = router.classify(probe)
            assert known.target and known.url
            answer: object = await self.look_up(known.target, known.url, Meter())
        else:
            answer = await _judged(probe())
        return answer if isinstance(answer, NotCalled | NoGraph) else None

    def _generator(self, platform: str, source_type: str) -> Generator | None:
        generator = self.generators.get(platform)
        return generator if generator and source_type in generator.kinds else None

    async def _follow(self, target: Target, url: str, meter: Meter) -> Result | Hop:
        try:
            router.route(url)
        except ValueError:
            raise BrokenContract("R-17", "a generator gets normal forms") from None
        for hops in range(MAX_HOPS):
            generator = self._generator(target.platform, target.source_type)
            if generator is None:
                return NotCalled("unsupported", "no_generator")
            if hops and not generator.is_hop(target):
                return Hop(url, target)
            match await generator.generate(target, url):
                case Graph() as graph:
                    return Found(graph, meter.attempted)
                case Absent(status, cause):
                    return NoGraph(status, cause)
                case LeadsTo(destination) if generator.is_hop(target):
                    led = router.classify(destination)
                    if led.url is None or led.target is None:
                        return NotCalled("unsupported", "leads_to_no_object")
                    target, url = led.target, led.url
                case _:
                    raise BrokenContract("R-13", "an answer is a graph, an absence or a short link's hop")
        raise ExternalFetchError(Code.UPSTREAM_UNAVAILABLE, "redirect_loop")


async def _judged(work: Awaitable[T]) -> T | NotCalled | NoGraph:
    try:
        return await work
    except Deferred:
        raise
    except Skip as skip:
        return NotCalled(skip.status, skip.cause)
    except ExternalFetchError as error:
        if error.code is Code.TARGET_BLOCKED:
            return NoGraph("blocked", error.detail or str(error.code))
        return NoGraph("error", str(error), error.retry_after)
    except BrokenContract as broken:
        return refused(broken)
    except Exception:
        log.exception("A generator crashed")
        return NoGraph("error", "crash")


def refused(broken: BrokenContract) -> NoGraph:
    log.error("A generator broke %s", broken)
    return NoGraph("error", f"broken_contract:{broken.rule}")
