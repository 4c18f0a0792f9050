"""When a listed URL is tried again, by its status and cause."""

from datetime import datetime, timedelta

from socialgraph.mongo import Doc

FIRST_ERROR_WAIT = timedelta(minutes=5)
FIRST_URGENT_ERROR_WAIT = timedelta(minutes=1)
LONGEST_ERROR_WAIT = timedelta(days=7)
# Issuers often list a handle before making it. These add up to less than a day.
NOT_FOUND_WAITS = (timedelta(minutes=20), timedelta(hours=3), timedelta(hours=20))
RARELY = timedelta(days=30)


def next_attempt(target: str, verdict: Doc, streak: int, at: datetime, *, urgent: bool) -> datetime | None:
    """`streak` counts the results in a row with this status, this one included."""
    match verdict["status"]:
        case "error":
            first = FIRST_URGENT_ERROR_WAIT if urgent else FIRST_ERROR_WAIT
            asked = timedelta(seconds=min(verdict.get("retry_after", 0), LONGEST_ERROR_WAIT.total_seconds()))
            return at + max(min(first * (1 << min(streak - 1, 20)), LONGEST_ERROR_WAIT), asked)
        # A stranger can claim a dead invite's code, so it is tried again only on request.
        case "not_found" if streak <= len(NOT_FOUND_WAITS) and not _is_invite(target):
            return at + NOT_FOUND_WAITS[streak - 1]
        case "blocked" | "suspended":
            return at + RARELY
    return None


def _is_invite(target: str) -> bool:
    return target.partition(":")[0].endswith("_invite")
