"""Launch times as files spell them. One that can be read in two ways is refused."""

import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import lru_cache

from dateutil import parser

# No token is older than Bitcoin, so an earlier time is a misreading.
EARLIEST = datetime(2009, 1, 1, tzinfo=UTC)
LATEST = datetime(2100, 1, 1, tzinfo=UTC)
# What people, spreadsheets and databases write for "no value".
PLACEHOLDERS = {
    *("", "0", "-", "–", "—", "?", "\\n", "n/a", "#n/a", "n.a.", "na", "nan", "nat", "nil", "none", "null"),
    *("tba", "tbd", "undefined", "unknown"),
}
DAY_FIRST, MONTH_FIRST = DATE_ORDERS = "day-first", "month-first"

_FIX = "write it year first, as in 2024-11-23 or 2024-11-23T13:09:18Z"
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SINCE_EPOCH = re.compile(r"\d{9,19}(?:\.\d+)?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001
_SPREADSHEET_DAYS = re.compile(r"[4-7]\d{4}(?:[.,]\d+)?")
_YEAR_LAST = re.compile(r"(\d\d?)[./-](\d\d?)[./-](\d{4}|\d\d)\b")
_YEAR_FIRST = re.compile(r"\d{4}\D")
_KOREAN = re.compile(r"^(\d{4}) ?[.년年] ?(\d\d?) ?[.월月] ?(\d\d?) ?[.일日]?")
_HALF_OF_DAY = re.compile(r"(오전|오후) ?([\d:]+)")
_DOTTED_CLOCK = re.compile(r"(?<=\d )\d\d?\.\d\d(?:\.\d\d)?$")
# A zone's name beside its offset. Unlike dateutil, people mean GMT+9 to be ahead of Greenwich.
_NAME_OF_OFFSET = re.compile(
    r"(?:GMT|UTC) ?(?=[+-]\d)|\+(?=UTC)|(?:(?<=[+-]\d{4})|(?<=[+-]\d\d:\d\d)) (?:\([^()]+\)|[A-Z]+)$"
)
_DATE_AND_ZONE = re.compile(r"([^:]*\d\.?) \(?(?:UTC|[A-Z]{2,3}T)\)?")
_REMARK = re.compile(r"\((?!UTC|GMT|[A-Z]{2,3}T\)|[\w ]+[Tt]ime\))[\w ]+\)")
_CLOCK = re.compile(r"\d\d?:\d\d")
# Hours ahead of UTC. EST, CET and the like are also written for their summer times.
_ZONES = {"KST": 9, "JST": 9, "HKT": 8, "SGT": 8, "CEST": 2, "EDT": -4, "PDT": -7}
_DEFAULTS = datetime(2001, 1, 1), datetime(2002, 2, 2)  # noqa: DTZ001


class BadTime(ValueError):
    """Its message is a reason fit to show."""


def date_order_shown(values: Iterable[object]) -> str:
    """The order of a column in which some date, such as 25/11/2024, allows only one. Else blank."""
    dates = (found for value in values if (found := _YEAR_LAST.match(str(value).strip())))
    pairs = [(int(date[1]), int(date[2])) for date in dates if len(date[3]) == 4]
    shown = {DAY_FIRST if one > 12 else MONTH_FIRST for one, other in pairs if max(one, other) > 12}
    return shown.pop() if len(shown) == 1 else ""


def with_clock(day: object, clock: object) -> object:
    """A date and a time of day from two columns, as one."""
    text, hour = str(day or "").strip().removesuffix(" 00:00:00"), str(clock).strip()
    has_own = ":" in text or text.replace(".", "", 1).isdigit() or text.lower() in PLACEHOLDERS
    return f"{text} {hour}" if _CLOCK.match(hour) and not has_own else day


def launch_time(value: object, date_order: str = "", zone: str = "") -> datetime | None:
    """A time that names no zone is in `zone`, or else in UTC."""
    text = "" if value is None else str(value).strip()
    if text.lower() in PLACEHOLDERS:
        return None
    # A bare date is the same day in any zone.
    if dated := _DATE_AND_ZONE.fullmatch(text):
        text = dated[1]
    try:
        moment = _read(_year_first(text, date_order) if date_order else text)
        if not moment.tzinfo:
            moment = moment.replace(tzinfo=_zone_named(zone) if zone and _has_clock(text, moment) else UTC)
        moment = moment.astimezone(UTC)
    except BadTime:
        raise
    except (ValueError, ArithmeticError):
        raise BadTime(f"the launch time {text[:60]!r} is not a date: {_FIX}") from None
    if not EARLIEST <= moment < LATEST:
        raise BadTime(f"the launch time {text[:60]!r} is not between 2009 and 2099: {_FIX}")
    return moment


def _has_clock(text: str, moment: datetime) -> bool:
    """A workbook gives a bare date as midnight, to the second."""
    return moment.time() != time() or text.count(":") == 1


def _year_first(text: str, date_order: str) -> str:
    if not (date := _YEAR_LAST.match(text)):
        return text
    day, month = (date[1], date[2]) if date_order == DAY_FIRST else (date[2], date[1])
    if int(month) > 12:
        raise BadTime(f"the launch time {text[:60]!r} is not {date_order} like the file's others: {_FIX}")
    return f"{('20' + date[3])[-4:]}-{month:0>2}-{day:0>2}{text[date.end() :]}"


def _read(text: str) -> datetime:
    if _SPREADSHEET_DAYS.fullmatch(text):
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    if _SINCE_EPOCH.fullmatch(text):
        # Seconds, or milli-, micro- or nanoseconds: only one of them gives a year in range.
        per_second = 1000 ** ((len(text.partition(".")[0]) - 9) // 3)
        return _EPOCH + timedelta(milliseconds=round(float(text) * 1000 / per_second))
    if text[13:14] != ".":  # ISO would take 13.09 for a fraction.
        with suppress(ValueError):
            return datetime.fromisoformat(text.replace(" UTC", "Z"))
    if len(text) > 80:
        raise ValueError(text)
    return _spelled(text)


def _spelled(text: str) -> datetime:
    plain = _KOREAN.sub(r"\1-\2-\3 ", text)
    plain = _HALF_OF_DAY.sub(lambda found: f"{found[2]} {'AM' if found[1] == '오전' else 'PM'}", plain)
    plain = _DOTTED_CLOCK.sub(lambda found: found[0].replace(".", ":"), plain)
    plain = re.sub(r"[()]", "", _NAME_OF_OFFSET.sub("", _REMARK.sub("", plain)))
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
        fix = f"{_FIX}, or name a file's date order"
        raise BadTime(f"the launch time {text!r} can be read as more than one date: {fix}")
    return readings[0]


@lru_cache(maxsize=16)
def _zone_named(zone: str) -> tzinfo | None:
    return _spelled(f"2024-01-01 00:00 {zone}").tzinfo


def _zone(name: str | None, offset: int | None) -> int | None:
    if not name or offset is not None:
        return offset
    if name not in _ZONES:
        raise BadTime(f"the launch time's zone {name!r} can mean several: give its offset, as in +09:00")
    return _ZONES[name] * 3600
