"""The daily budget of a paid provider. It is reserved in the database before each call."""

import os
from functools import cache

from generators.transport.config import BadSetting
from generators.transport.provider import Provider
from socialgraph.models.provider_state import ProviderDay, ProviderState
from socialgraph.mongo import Doc, now, rows

MAX_BUDGET = 1_000_000


@cache
def default_budget() -> float:
    try:
        return _checked(float(os.environ.get("SOCIALGRAPH_DAILY_BUDGET") or 10))
    except ValueError:
        raise BadSetting("SOCIALGRAPH_DAILY_BUDGET is a number of dollars, such as 10") from None


def budget_in(state: Doc | None) -> float:
    """The dollars a day that this `ProviderState` allows."""
    budget = state.get("budget") if state else None
    return default_budget() if budget is None else float(budget)


def set_budget(provider: str, dollars: float) -> None:
    rows(ProviderState).update_one({"_id": provider}, {"$set": {"budget": _checked(dollars)}}, upsert=True)


def today() -> str:
    return now().date().isoformat()


def day_row(provider: str) -> Doc:
    day = today()
    return {"_id": f"{provider}/{day}", "provider": provider, "day": day}


def is_spent(state: Doc | None, day: Doc | None) -> bool:
    refused_under = day.get("refused_under") if day and day["day"] == today() else None
    return budget_in(state) == 0 or (refused_under is not None and refused_under >= budget_in(state))


def reserve_each(provider: Provider, credits: list[int], budget: float) -> list[bool]:
    if reserve(provider, sum(credits), budget):
        return [True] * len(credits)
    return [reserve(provider, each, budget) for each in credits]


def reserve(provider: Provider, credits: int, budget: float) -> bool:
    days, row = rows(ProviderDay), day_row(provider.name)
    fits = {"_id": row["_id"], "credits": {"$lte": int(round(budget / provider.credit_price, 6)) - credits}}
    if days.update_one(fits, {"$inc": {"credits": credits}}).matched_count:
        return True
    days.update_one({"_id": row["_id"]}, {"$setOnInsert": row, "$inc": {"credits": 0}}, upsert=True)
    if days.update_one(fits, {"$inc": {"credits": credits}}).matched_count:
        return True
    days.update_one({"_id": row["_id"]}, {"$set": {"refused_under": budget}})
    return False


def _checked(dollars: float) -> float:
    if not 0 <= dollars <= MAX_BUDGET:
        raise ValueError(f"A daily budget is between 0 and {MAX_BUDGET:,} dollars.")
    return dollars
