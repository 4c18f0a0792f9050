"""The simulator on a real loopback socket, and look-ups against it."""

import asyncio
import threading
from contextlib import contextmanager
from dataclasses import replace

import pytest

from generators import router
from generators.contract.generator import Known
from generators.processor import Hop, Processor
from generators.transport import executor
from generators.transport.config import KEYS, PREFIX, Config
from generators.transport.meter import Meter
from socialgraph.demo.simulator.server import Simulator
from socialgraph.demo.simulator.world import World

ALL_KEYS = {name: f"test-{name.lower()}" for name in KEYS}


class Upstream(Simulator):
    """`world` scripts things, `hosts` replaces a provider, `fault` spoils answers, `requests` is the log."""

    origin = ""

    def config(self, **changes):
        """No keys and paid calls off, unless `changes` say otherwise."""
        return replace(Config(upstream=self.origin, pacing=False), **changes)

    def full_config(self):
        return self.config(paid=True, keys=ALL_KEYS)

    def environment(self, full=False):
        keys = {PREFIX + name: key for name, key in ALL_KEYS.items()} | {f"{PREFIX}PAID": "on"}
        return {f"{PREFIX}UPSTREAM": self.origin, f"{PREFIX}PACING": "off"} | (keys if full else {})

    def run(self, work, config=None):
        """Await `work(processor)` with a new executor."""

        async def main():
            async with executor.Executor(config or self.config()) as running:
                return await work(Processor(running))

        return asyncio.run(main())

    def look_up_all(self, texts, config=None):
        """The results of looking the URLs up side by side, with short links followed."""
        return self.run(lambda processor: asyncio.gather(*(look_up(processor, t) for t in texts)), config)

    def look_up(self, text, config=None):
        return self.look_up_all([text], config)[0]

    def reread(self, thing, config=None):
        known = Known(
            thing.kind, thing.platform_key, thing.subtype, getattr(thing, "handle", None), thing.url
        )
        return self.run(lambda processor: processor.reread(thing.platform, known, Meter()), config)


async def look_up(processor, text, meter=None):
    classified = router.classify(text)
    result = await processor.look_up(classified.target, classified.url, meter or Meter())
    if isinstance(result, Hop):
        return await processor.look_up(result.target, result.url, meter or Meter())
    return result


@contextmanager
def simulating():
    simulator = Upstream(World())
    simulator.requests = []
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    simulator.origin = asyncio.run_coroutine_threadsafe(simulator.start(), loop).result()
    yield simulator
    asyncio.run_coroutine_threadsafe(simulator.stop(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


@pytest.fixture
def upstream(monkeypatch):
    monkeypatch.setattr(executor, "FIRST_BACKOFF", 0.001)
    with simulating() as simulator:
        yield simulator
