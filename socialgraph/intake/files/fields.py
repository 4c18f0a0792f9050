"""A record's values as a token."""

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress

from socialgraph.intake.checking import BadToken, checked_token
from socialgraph.intake.files.cells import HOST, Linked
from socialgraph.intake.files.columns import Link, columns, link_named
from socialgraph.intake.files.json_records import DECODER
from socialgraph.intake.files.records import MAX_COLUMNS, MAX_DEPTH, TOO_DEEP, Record
from socialgraph.intake.listing import ListedText, NewToken
from socialgraph.intake.times import PLACEHOLDERS, with_clock

URL_START = rf"https?://|@\w|{HOST}"
# Kept as typed like any junk, but nobody's handle. A link saved as CSV leaves only its label.
_NO_HANDLE = PLACEHOLDERS | {
    *("yes", "no", "true", "false", "soon", "link", "here", "open", "view", "website"),
    *("x", "twitter", "tg", "telegram", "github", "youtube", "tiktok", "instagram"),
}
_BETWEEN = re.compile(rf"[\r\n]+|(?<![\s,;|])[\s,;|]++(?={URL_START}|\Z)", re.IGNORECASE)
_LONGEST_LITERAL = 20_000


def token_of(record: Record, default_chain: str = "", date_order: str = "") -> NewToken:
    """Raises `BadToken`."""
    if record.problem:
        raise BadToken(record.problem)
    if len(record.names) > MAX_COLUMNS:
        raise BadToken(f"it has more than {MAX_COLUMNS:,} fields")
    plan, values = columns(record.names), record.values
    given = {field: values[place] for field, place in plan.fields.items()}
    address, launch = given.get("address"), given.get("launched_at")
    urls: list[ListedText] = []
    for place, link in plan.links:
        value = values[place]
        if not value:
            continue
        if isinstance(value, Linked):
            value = value.url
        # Beside named links, a `url` that holds the address is the token's page where the file was made.
        if not (link.vague and len(plan.links) > 1 and str(address).lower() in str(value).lower()):
            urls += _texts(_several(value) if link.several and isinstance(value, str) else value, link, 1)
    return checked_token(
        value_of(record, "chain") or default_chain,
        address,
        given.get("name"),
        given.get("symbol"),
        urls,
        with_clock(launch, given["time"]) if "time" in given else launch,
        date_order,
        plan.zone,
    )


def value_of(record: Record, field: str) -> object:
    place = columns(record.names[:MAX_COLUMNS]).fields.get(field)
    value = None if place is None else record.values[place]
    return value.strip() if isinstance(value, str) else value


def split_urls(text: str) -> list[str]:
    return _BETWEEN.split(text)


def _several(cell: str) -> object:
    """A list in one cell: as JSON, as Python prints it, or with separators."""
    if cell.lstrip().startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            return DECODER.decode(cell)
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            if len(cell) <= _LONGEST_LITERAL:
                with warnings.catch_warnings(action="ignore"):
                    if isinstance(listed := ast.literal_eval(cell.strip()), list | dict):
                        return listed
        if cell.lstrip().startswith(('["', "[{", "['")):
            raise BadToken("its list of URLs is cut short or damaged")
    return split_urls(cell)


def _texts(value: object, link: Link, depth: int) -> Iterator[ListedText]:
    if depth > MAX_DEPTH:
        raise BadToken(TOO_DEEP)
    if isinstance(value, dict):
        yield from _members(value, link, depth + 1)
    elif isinstance(value, list):
        for each in value:
            yield from _texts(each, link, depth + 1)
    elif value and not link.nested:
        text = str(value)
        named = link.platform and text.strip().lower() not in _NO_HANDLE
        yield ListedText(text, link.platform if named else None)


def _members(members: dict[object, object], link: Link, depth: int) -> Iterator[ListedText]:
    if isinstance(raw := members.get("raw"), str):  # Our own export.
        platform = members.get("named_platform")
        yield ListedText(raw, platform if isinstance(platform, str) else None)
    elif members.keys() & {"type", "label", "platform"} and (
        text := members.get("url") or members.get("handle")
    ):
        named = link_named(str(members.get("type") or members.get("platform") or members.get("label")))
        yield from _texts(text, Link(named.platform) if named else Link(), depth)
    else:
        for name, value in members.items():
            if inner := link_named(str(name)) or (None if link.nested else link):
                yield from _texts(
                    value, inner if inner.platform or inner.nested else Link(link.platform), depth
                )
