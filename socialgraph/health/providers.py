"""How each provider stands: set up, paused, spending, answering."""

import time
from datetime import UTC, datetime

from generators.transport.config import PREFIX
from generators.transport.gate import Pause
from generators.transport.provider import Provider
from socialgraph.collection import budget
from socialgraph.health import results
from socialgraph.health.setup import Setup, current
from socialgraph.models.provider_state import ProviderDay, ProviderState
from socialgraph.mongo import Doc, rows


def all_providers() -> list[Doc]:
    setup, tallies = current(), results.tallies_by_provider()
    states = {s["_id"]: s for s in rows(ProviderState).find({"_id": {"$in": list(setup.providers)}})}
    days = {day["provider"]: day for day in rows(ProviderDay).find({"day": budget.today()})}
    return [
        _standing(provider, setup, states.get(name, {}), days.get(name, {})) | results.summed(tallies[name])
        for name, provider in setup.providers.items()
    ]


def _standing(provider: Provider, setup: Setup, state: Doc, day: Doc) -> Doc:
    missing = setup.config.missing(provider.needs)
    # Someone meant to set it up: it has part of what it needs.
    half_set_up = 0 < len(missing) < len(provider.needs) or (provider.paid and setup.config.paid and missing)
    if provider.paid and not setup.config.paid:
        missing = [*missing, f"{PREFIX}PAID=on"]
    spend = {
        "dollars": day.get("credits", 0) * provider.credit_price,
        "budget": budget.budget_in(state),
        "spent": budget.is_spent(state, day),
    }
    return {
        "name": provider.name,
        "platforms": setup.platforms[provider.name],
        "pace": provider.pace if provider.origin else f"{provider.pace} per site",
        "calls_today": day.get("calls", 0),
        "missing": missing,
        "half_set_up": bool(half_set_up),
        "pause": _pause(state),
        "spend": spend if provider.paid else None,
        **{name: state.get(name) for name in ("last_success_at", "last_failure_at", "last_failure")},
    }


def _pause(state: Doc) -> Doc | None:
    pause = Pause(**state["pause"]) if state.get("pause") else None
    if pause is None or not (pause.probed or pause.until > time.time()):
        return None
    since, until = (datetime.fromtimestamp(seconds, UTC) for seconds in (pause.since, pause.until))
    return {"reason": pause.reason, "since": since, "until": until, "probed": pause.probed}
