"""Each provider's results over the last day, from the hourly sums, and whether they look wrong."""

from collections import Counter, defaultdict
from datetime import timedelta

from generators.contract.results import ABSENT
from socialgraph.collection.outcome import HOP
from socialgraph.models.attempt import Tally
from socialgraph.mongo import Doc, now, rows

HOURS = 24
HOUR = timedelta(hours=1)
# A judgement takes the newest hours that hold this many results, going back no further than RECENT_HOURS.
ENOUGH = 20
RECENT_HOURS = 6
NOTHING, ONLY_NOT_FOUND = "yields_nothing", "only_not_found"
_CALLED = ("ok", HOP, "error", *ABSENT)


def tallies_by_provider() -> defaultdict[str, list[Doc]]:
    found = defaultdict(list)
    for tally in rows(Tally).find({"hour": {"$gt": now() - HOURS * HOUR}}):
        found[tally["provider"]].append(tally)
    return found


def summed(tallies: list[Doc]) -> Doc:
    """{hours, results, symptom}. `hours` has every hour, oldest first."""
    this_hour = now().replace(minute=0, second=0, microsecond=0)
    hours = {this_hour - back * HOUR: Counter[str]() for back in reversed(range(HOURS))}
    day: Counter[tuple[str, str, str | None]] = Counter()
    latest = day.copy()
    for tally in tallies:
        if tally["hour"] in hours:
            key = tally["platform"], tally["status"], tally["cause"]
            hours[tally["hour"]][tally["status"]] += tally["count"]
            day[key] += tally["count"]
            latest[key] += tally["count"] if tally["hour"] == this_hour else 0
    return {
        "hours": [{"hour": hour, "statuses": dict(statuses)} for hour, statuses in hours.items()],
        "results": [
            {"platform": key[0], "status": key[1], "cause": key[2], "day": count, "hour": latest[key]}
            for key, count in day.most_common()
        ],
        "symptom": _symptom(list(hours.values())),
    }


def _symptom(hours: list[Counter[str]]) -> str | None:
    called = [Counter({status: hour[status] for status in _CALLED}) for hour in hours]
    recent: Counter[str] = Counter()
    while recent.total() < ENOUGH and len(called) > HOURS - RECENT_HOURS:
        recent += called.pop()
    if recent.total() < ENOUGH:
        return None
    earlier = sum(called, Counter[str]())
    if recent["not_found"] >= 0.95 * recent.total() and earlier["not_found"] < 0.5 * earlier.total():
        return ONLY_NOT_FOUND
    return None if recent["ok"] or recent[HOP] else NOTHING
