"""Launch times as files spell them. One that can be read in two ways is refused."""

import re
import warnings
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from dateutil import parser

# No token is older than Bitcoin, so an earlier time is a misreading.
EARLIEST = datetime(2009, 1, 1, tzinfo=UTC)
LATEST = datetime(2100, 1, 1, tzinfo=UTC)
NO_TIME = {"", "0", "-", "n/a", "#n/a", "na", "nan", "nat", "null", "none", "unknown", "\\n"}

_FIX = "write it year first, as in 2024-11-23 or 2024-11-23T13:09:18Z"
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SINCE_EPOCH = re.compile(r"\d{9,19}(?:\.\d+)?")
_YEAR_FIRST = re.compile(r"\d{4}\D")
_KOREAN = re.compile(r"^(\d{4}) ?[.년年] ?(\d\d?) ?[.월月] ?(\d\d?) ?[.일日]?")
_DEFAULTS = datetime(2001, 1, 1, tzinfo=UTC), datetime(2002, 2, 2, tzinfo=UTC)


class BadTime(ValueError):
    """Its message is a reason fit to show."""


def launch_time(value: object) -> datetime | None:
    """A time that names no zone is in UTC."""
    text = "" if value is None else value.isoformat() if isinstance(value, date) else str(value).strip()
    if text.lower() in NO_TIME:
        return None
    try:
        moment = _read(text)
        moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except BadTime:
        raise
    except (ValueError, ArithmeticError):
        raise BadTime(f"the launch time {text[:60]!r} is not a date: {_FIX}") from None
    if not EARLIEST <= moment < LATEST:
        raise BadTime(f"the launch time {text[:60]!r} is not between 2009 and 2099: {_FIX}")
    return moment


def _read(text: str) -> datetime:
    if _SINCE_EPOCH.fullmatch(text):
        # Seconds, or milli-, micro- or nanoseconds: only one of them gives a year in range.
        per_second = 1000 ** ((len(text.partition(".")[0]) - 9) // 3)
        return _EPOCH + timedelta(milliseconds=round(float(text) * 1000 / per_second))
    with suppress(ValueError):
        return datetime.fromisoformat(text.removesuffix(" UTC"))
    if len(text) > 80:
        raise ValueError(text)
    return _spelled(text)


def _spelled(text: str) -> datetime:
    # Unlike dateutil, people mean GMT+9 to be ahead of Greenwich.
    plain = re.sub(r"(?:GMT|UTC)(?=[+-]\d)| \([\w ]+\)$", "", _KOREAN.sub(r"\1-\2-\3 ", text))
    with warnings.catch_warnings(action="ignore"):
        readings = [
            parser.parse(
                plain, default=default, dayfirst=dayfirst and not _YEAR_FIRST.match(plain), tzinfos=_zone
            )
            for default in _DEFAULTS
            for dayfirst in (False, True)
        ]
    if readings[0] != readings[2]:
        raise BadTime(f"the launch time {text!r} lacks its day, month or year: {_FIX}")
    two_digit_year = not re.search(r"\d{4}|[A-Za-z]{3}", plain.split()[0]) and not re.search(r"\d{4}", plain)
    if readings[0] != readings[1] or two_digit_year:
        raise BadTime(f"the launch time {text!r} can be read as more than one date: {_FIX}")
    return readings[0]


def _zone(name: str | None, offset: int | None) -> int:
    if name and offset is None:
        raise BadTime(f"the launch time's zone {name!r} can mean several: give its offset, as in +09:00")
    return offset or 0
