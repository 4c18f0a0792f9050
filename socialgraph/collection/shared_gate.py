"""The gate that all processes share: pauses, budgets and each provider's last success and failure."""

import asyncio
import time
from collections import Counter, defaultdict
from dataclasses import asdict
from functools import partial

from pymongo.errors import PyMongoError

from generators.contract.errors import Code, Deferred, ExternalFetchError, Skip
from generators.transport.gate import FIRST_PAUSE, Gate, Pause
from generators.transport.provider import Provider
from generators.transport.sharing import Batched
from socialgraph import flags
from socialgraph.collection import budget
from socialgraph.models.provider_state import ProviderDay, ProviderState
from socialgraph.mongo import Doc, now, rows

# Something to tell it from the others, and its credits.
Call = tuple[object, int]


class SharedGate(Gate):
    """Decides from memory. `sync` exchanges that with the database; only a reservation goes there at once."""

    def __init__(self) -> None:
        super().__init__()
        self._flags: set[str] = set()
        self._states: dict[str, Doc] = {}
        self._days: dict[str, Doc] = {}
        self._news: defaultdict[str, Doc] = defaultdict(dict)
        self._calls: Counter[str] = Counter()
        self._reservations: dict[str, Batched[Call, bool]] = {}

    def is_paused_by_staff(self, platform: str) -> bool:
        return flags.platform_paused(platform) in self._flags

    def check(self, provider: Provider, credits: int) -> None:
        if provider.paid and budget.is_spent(self._states.get(provider.name), self._days.get(provider.name)):
            raise Skip("skipped_paid", "budget_spent")
        super().check(provider, credits)

    async def admit(self, provider: Provider, credits: int) -> float:
        admitted = await super().admit(provider, credits)
        if provider.paid and credits:
            if provider.name not in self._reservations:
                self._reservations[provider.name] = Batched(partial(self._reserve, provider), 100, 0.002)
            if not await self._reservations[provider.name].get((object(), credits)):
                raise Skip("skipped_paid", "budget_spent")
            pause = self.pause_of(provider)
            if pause and pause.since > admitted:  # It began while the reservation was being made.
                super().check(provider, credits)
        self._calls[provider.name] += 1
        return admitted

    async def _reserve(self, provider: Provider, calls: list[Call]) -> dict[Call, bool]:
        """Together, because writes to the day's one row would otherwise conflict with each other."""
        dollars = budget.budget_in(self._states.get(provider.name))
        try:
            fits = await asyncio.to_thread(budget.reserve_each, provider, [c for _, c in calls], dollars)
        except PyMongoError:
            raise Deferred(provider.name, 2) from None
        if not all(fits):
            self._days[provider.name] = {"day": budget.today(), "refused_under": dollars}
        return dict(zip(calls, fits, strict=True))

    def report(self, provider: Provider, url: str, admitted: float, error: ExternalFetchError | None) -> None:
        super().report(provider, url, admitted, error)
        if error is None or error.code is Code.TARGET_BLOCKED:
            self._news[provider.name]["last_success_at"] = now()
        else:
            self._news[provider.name] |= {"last_failure_at": now(), "last_failure": str(error)}

    def set_pause(self, provider: Provider, pause: Pause | None) -> None:
        super().set_pause(provider, pause)
        self._news[provider.name]["pause"] = asdict(pause) if pause else None

    async def sync(self) -> None:
        news, self._news = self._news, defaultdict(dict)
        calls, self._calls = self._calls, Counter()
        try:
            self._states, self._days, self._flags = await asyncio.to_thread(_exchange, news, calls)
        except PyMongoError:
            for name, values in news.items():
                self._news[name] = values | self._news[name]
            self._calls += calls
            raise
        for name, state in self._states.items():
            if "pause" in self._news.get(name, ()):
                continue
            if state.get("pause"):
                self.pauses[name] = Pause(**state["pause"])
            else:
                self.pauses.pop(name, None)


def probe_now() -> None:
    """Let each provider that we paused be probed at once. A wait that a provider asked for still holds."""
    ours = {"pause.reason": {"$in": [str(code) for code in FIRST_PAUSE]}}
    rows(ProviderState).update_many(ours, {"$min": {"pause.until": time.time()}})


def _exchange(news: dict[str, Doc], calls: Counter[str]) -> tuple[dict[str, Doc], dict[str, Doc], set[str]]:
    """Takes from `calls` what it has stored."""
    for name, values in news.items():
        rows(ProviderState).update_one({"_id": name}, {"$set": values}, upsert=True)
    for name, count in list(calls.items()):
        row = budget.day_row(name)
        update = {"$setOnInsert": row, "$inc": {"calls": count, "credits": 0}}
        rows(ProviderDay).update_one({"_id": row["_id"]}, update, upsert=True)
        del calls[name]
    states = {state["_id"]: state for state in rows(ProviderState).find()}
    days = {day["provider"]: day for day in rows(ProviderDay).find({"day": budget.today()})}
    return states, days, flags.all_on()
