import asyncio

import pytest

from generators.transport.sharing import Batched
from generators.x.fxtwitter import canary
from tests.contract.bench import Bench

pytest.register_assert_rewrite(*(f"tests.contract.{name}" for name in ("shapes", "chains", "objects")))


@pytest.fixture
def hold(upstream, monkeypatch):
    """`hold(generator, check)` holds a generator class to one check."""
    # No look-up here has company to wait for.
    monkeypatch.setattr(Batched.__init__, "__defaults__", (0,))
    monkeypatch.setattr(canary, "PATIENCE", ())

    async def run(generator, check):
        bench = Bench(upstream, generator)
        try:
            return await check(bench)
        finally:
            await bench.close()

    return lambda generator, check: asyncio.run(run(generator, check))
