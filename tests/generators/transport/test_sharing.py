import asyncio
import time

import pytest

from generators.transport.meter import Meter, current_meter, metering
from generators.transport.sharing import Batched, Shared

pytestmark = pytest.mark.anyio


class Source:
    def __init__(self):
        self.asked = []

    async def one(self, key):
        self.asked.append(key)
        await asyncio.sleep(0)
        if key == "bad":
            raise LookupError(key)
        return key.upper()

    async def many(self, keys):
        self.asked.append(keys)
        current_meter().calls += 1
        return {key: LookupError(key) if key == "bad" else key.upper() for key in keys if key != "gone"}


async def test_askers_at_once_and_soon_after_share_one_fetch():
    source = Source()
    shared = Shared(source.one, seconds=60)
    assert await asyncio.gather(shared.get("a"), shared.get("a")) == ["A", "A"]
    assert await shared.get("a") == "A"
    assert source.asked == ["a"]


async def test_a_recollection_does_not_reuse_an_earlier_answer():
    source = Source()
    shared = Shared(source.one, seconds=60)
    await shared.get("a")
    with metering(Meter(not_before=time.time())):
        await shared.get("a")
    assert source.asked == ["a", "a"]


async def test_a_failure_is_not_kept():
    source = Source()
    shared = Shared(source.one, seconds=60)
    for _ in range(2):
        with pytest.raises(LookupError):
            await shared.get("bad")
    assert source.asked == ["bad", "bad"]


async def test_keys_go_in_batches_and_a_bad_one_fails_alone():
    source = Source()
    batched = Batched(source.many, size=3, linger=0.001)
    a, bad, gone, b = await asyncio.gather(
        *map(batched.get, ["a", "bad", "gone", "b"]), return_exceptions=True
    )
    assert (a, type(bad), gone, b) == ("A", LookupError, None, "B")
    assert source.asked == [["a", "bad", "gone"], ["b"]]


async def test_a_batch_splits_its_cost():
    batched = Batched(Source().many, size=2)

    async def cost(key):
        with metering(Meter()) as meter:
            await batched.get(key)
        return meter.calls

    assert await asyncio.gather(cost("a"), cost("b")) == [0.5, 0.5]
