"""Refresh takes at most half of a provider's pace and budget, so collection always has the other half."""

import asyncio
from dataclasses import replace
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

from limits.storage import Storage

from generators.contract.errors import Skip
from generators.transport.config import Config
from generators.transport.executor import Executor, Params
from generators.transport.pacer import Pacer
from generators.transport.provider import Provider
from generators.transport.reply import Reply
from socialgraph.collection import budget
from socialgraph.collection.shared_gate import SharedGate

BUDGET_LEFT = "rest_of_the_budget_is_left_for_collection"


class HalfGate(SharedGate):
    def __init__(self) -> None:
        super().__init__()
        self._reserving = asyncio.Lock()

    def check(self, provider: Provider, credits: int) -> None:
        super().check(provider, credits)
        if provider.paid:
            spent = self._days.get(provider.name, {}).get("credits", 0) + max(credits, 1)
            if spent * provider.credit_price > budget.budget_in(self._states.get(provider.name)) / 2:
                raise Skip("skipped_paid", BUDGET_LEFT)

    async def admit(self, provider: Provider, credits: int) -> float:
        if not provider.paid:
            return await super().admit(provider, credits)
        async with self._reserving:
            admitted = await super().admit(provider, credits)
            day = self._days.setdefault(provider.name, budget.day_row(provider.name))
            day["credits"] = day.get("credits", 0) + credits
        return admitted

    async def sync(self) -> None:
        async with self._reserving:
            await super().sync()


class HalfExecutor(Executor):
    def __init__(self, config: Config, gate: HalfGate, storage: Storage | None) -> None:
        super().__init__(config, gate, storage)
        self._share = Pacer(config.pacing, storage)

    async def request(self, provider: Provider, path: str, params: Params | None = None, **how: Any) -> Reply:
        self.check(provider, how.get("credits", 0))
        host = "" if provider.origin else urlsplit(path).hostname
        await self._share.wait(at_half_pace(provider), f"refresh/{provider.name}/{host}")
        return await super().request(provider, path, params, **how)


@lru_cache(maxsize=64)
def at_half_pace(provider: Provider) -> Provider:
    calls, seconds = provider.limit.amount, provider.limit.get_expiry()
    pace = f"{calls // 2}/{seconds} seconds" if calls > 1 else f"1/{2 * seconds} seconds"
    return replace(provider, pace=pace)
