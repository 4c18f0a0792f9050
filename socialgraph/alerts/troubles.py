"""A source or provider breaks or recovers, or a budget runs out."""

from collections.abc import Iterator
from functools import partial

from bson import ObjectId
from pymongo.client_session import ClientSession

from generators.transport.gate import FIRST_PAUSE
from socialgraph import wording
from socialgraph.alerts.notifications import Alert, Part, raise_within, without_query
from socialgraph.collection import budget
from socialgraph.feeds.health import broken_sources
from socialgraph.models.provider_state import ProviderDay, ProviderState
from socialgraph.mongo import in_transaction, rows
from socialgraph.upkeep import marks

MARK = "alerts.troubles"
_PAGE_OF = {"source": "/feeds/", "provider": "/health/", "budget": "/health/"}

# What kind of thing, and its name.
Thing = tuple[str, str]


def check() -> None:
    """Alerts on the difference from the last look, which is stored together with the alerts."""
    seen = marks.read(MARK).get("things", [])
    current = dict(_troubles())
    if {(kind, name) for kind, name in seen} != current.keys():
        in_transaction(partial(_tell, seen=seen, current=current))


def _troubles() -> Iterator[tuple[Thing, str]]:
    for label, reason in broken_sources().items():
        yield ("source", label), reason
    days = {day["provider"]: day for day in rows(ProviderDay).find({"day": budget.today()})}
    states = {state["_id"]: state for state in rows(ProviderState).find()}
    for name, state in states.items():
        # Any other pause is only pace, ours or the provider's, and ends by the clock.
        if (pause := state.get("pause")) and pause["reason"] in FIRST_PAUSE:
            yield ("provider", name), wording.cause(pause["reason"])
    for name, day in days.items():
        dollars = budget.budget_in(states.get(name))
        # A budget of nothing was chosen; it has not run out.
        if dollars and budget.is_spent(states.get(name), day):
            yield (
                ("budget", name),
                f"${dollars:,.2f} a day. Paid calls wait for midnight UTC or a higher budget",
            )


def _tell(session: ClientSession, seen: list[list[str]], current: dict[Thing, str]) -> None:
    if marks.read(MARK, session).get("things", []) != seen:
        return  # Another process has looked since.
    marks.write(MARK, {"things": list(current)}, session)
    before = [(kind, name) for kind, name in seen]
    alerts = [_began(thing, reason) for thing, reason in current.items() if thing not in before]
    alerts += [_ended(thing) for thing in before if thing not in current and thing[0] != "budget"]
    raise_within(session, alerts)


def _began(thing: Thing, reason: str) -> Alert:
    key, body = f"trouble:{ObjectId()}", [[f"{reason}."]] if reason else []
    if thing[0] == "budget":
        return Alert(key, "budget", ["The day's budget for ", _part(thing), " is spent"], body)
    return Alert(key, "broken", [f"The {thing[0]} ", _part(thing), " is broken"], body)


def _ended(thing: Thing) -> Alert:
    return Alert(f"trouble:{ObjectId()}", "recovered", [f"The {thing[0]} ", _part(thing), " has recovered"])


def _part(thing: Thing) -> Part:
    return without_query(thing[1]), _PAGE_OF[thing[0]]
