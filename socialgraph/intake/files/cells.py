"""What a spreadsheet's cell means where that differs from what it shows: links and formulas."""

import re

from socialgraph.spreadsheets import unguarded

HOST = r"[\w-]{1,63}(?:\.[\w-]{1,63}){0,5}\.[a-z]{2,20}\b"

_URL = re.compile(rf"https?://|{HOST}", re.IGNORECASE)
_STRING = r'\s*"((?:[^"]|"")*+)"\s*'
_HYPERLINK = re.compile(rf"=?HYPERLINK\({_STRING}(?:[,;](?:{_STRING}|.*))?\)", re.IGNORECASE)
_AS_TEXT = re.compile(f"={_STRING}")


class Linked(str):
    """A label with a link behind it. Only a column of URLs reads the link."""

    url: str


def linked(label: str, target: str) -> str:
    """A label that is a whole URL is believed: Excel keeps the old link when one is typed over it."""
    shown = label.strip().rstrip("/")
    shortened = "…" in shown or "..." in shown or (shown in target and not target.rstrip("/").endswith(shown))
    if not _URL.match(target) or (_URL.match(shown) and not shortened):
        return label
    cell = Linked(label or target)
    cell.url = target
    return cell


def hyperlink(formula: str) -> tuple[str, str] | None:
    """The label and target of a HYPERLINK formula, unless its target is computed."""
    found = _HYPERLINK.fullmatch(formula)
    return ((found[2] or "").replace('""', '"'), found[1]) if found else None


def unwrapped(cell: str) -> str:
    """A CSV cell that was written for a spreadsheet to open."""
    if found := _AS_TEXT.fullmatch(cell):
        return found[1].replace('""', '"')
    link = hyperlink(cell)
    return linked(*link) if link else unguarded(cell)
