"""The calendar periods of the ranking, in UTC: `all`, `2027-01`, `2027-W01` and `2027-01-31`."""

from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache

from socialgraph.explorer.standing import END_OF_TIME

ALL = "all"
LENGTHS = {"day": "Day", "week": "Week", "month": "Month", ALL: "All time"}


def name(length: str, day: date) -> str:
    year, week, _ = day.isocalendar()
    names = {"day": day.isoformat(), "week": f"{year:04}-W{week:02}", "month": day.isoformat()[:7]}
    return names.get(length, ALL)


def bounds(length: str, day: date) -> tuple[date, date]:
    """The first day of the day, week or month, and the first day of the next."""
    if length == "month":
        first = day.replace(day=1)
        return first, (first + timedelta(days=31)).replace(day=1)
    first = day - timedelta(days=day.weekday()) if length == "week" else day
    return first, first + timedelta(days=7 if length == "week" else 1)


@lru_cache(4096)
def holding(day: date) -> dict[str, datetime]:
    """The periods that a day is in, with the end of each."""
    return {
        name(length, day): END_OF_TIME
        if length == ALL
        else datetime.combine(bounds(length, day)[1], time(), UTC)
        for length in LENGTHS
    }
