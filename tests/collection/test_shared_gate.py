import asyncio

import pytest
from pymongo.errors import AutoReconnect

from generators.contract.errors import Code
from generators.website.client import SITES
from socialgraph.collection import shared_gate


def test_a_pause_and_its_calls_outlive_a_failed_sync(db, monkeypatch):
    def away(model):
        raise AutoReconnect

    gate = shared_gate.SharedGate()
    asyncio.run(gate.admit(SITES, 0))
    asyncio.run(gate.sync())
    asyncio.run(gate.admit(SITES, 0))
    db.provider_states.insert_one({"_id": SITES.name})
    gate.pause(SITES, Code.CREDIT_EXHAUSTED, 900)
    with monkeypatch.context() as outage:
        outage.setattr(shared_gate, "rows", away)
        with pytest.raises(AutoReconnect):
            asyncio.run(gate.sync())
    asyncio.run(gate.sync())
    assert gate.pause_of(SITES).reason == Code.CREDIT_EXHAUSTED
    assert db.provider_days.find_one()["calls"] == 2
