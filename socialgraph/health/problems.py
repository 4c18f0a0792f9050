"""What is wrong, in words. A choice that staff made, such as a pause or a key left unset, is not."""

from collections.abc import Iterator
from datetime import timedelta

from socialgraph import wording
from socialgraph.health.results import NOTHING, ONLY_NOT_FOUND
from socialgraph.models.snapshot import Snapshot
from socialgraph.mongo import Doc, now, rows

PROBLEMS = "problems"
# The process that collects also counts the problems, so an old count is itself one.
STALE = timedelta(seconds=90)
_SYMPTOMS = {
    NOTHING: "yields nothing: none of its latest look-ups gave an object",
    ONLY_NOT_FOUND: "suddenly finds almost nothing but “not found”; its answers may have changed",
}


def find(collectors: Doc, providers: list[Doc]) -> list[Doc]:
    """[{kind, provider, text}]"""
    found: list[Doc] = [
        {"kind": kind, "provider": provider["name"], "text": f"{provider['name']} {text}."}
        for provider in providers
        for kind, text in _of_provider(provider)
    ]
    # Providers can share their settings, and the first of them speaks for all.
    lacking = {tuple(each["missing"]): each["name"] for each in reversed(providers) if each["half_set_up"]}
    found += (
        {"kind": "missing_setting", "provider": name, "text": f"{name} needs {' and '.join(missing)}."}
        for missing, name in lacking.items()
    )
    if not collectors["alive"]:
        text = "No collector is running, so nothing is looked up. Start the app, or the work command."
        found.insert(0, {"kind": "no_collector", "provider": None, "text": text})
    return found


def keep_count(problems: list[Doc]) -> None:
    snapshot = {"taken_at": now(), "seconds": 0, "figures": {"count": len(problems)}}
    rows(Snapshot).replace_one({"_id": PROBLEMS}, snapshot, upsert=True)


def last_count() -> int:
    """One read by id."""
    kept = rows(Snapshot).find_one({"_id": PROBLEMS})
    return max(kept["figures"]["count"], int(now() - kept["taken_at"] > STALE)) if kept else 0


def _of_provider(provider: Doc) -> Iterator[tuple[str, str]]:
    if provider["missing"]:
        return
    if (pause := provider["pause"]) and pause["probed"]:
        yield "paused", f"is paused. {wording.cause(pause['reason'])}"
    if (spend := provider["spend"]) and spend["spent"] and spend["budget"]:
        yield "budget_spent", "has spent today's budget"
    if symptom := provider["symptom"]:
        yield symptom, _SYMPTOMS[symptom]
