"""What a spreadsheet's cell means where that differs from what it shows: links and formulas."""

import re

from socialgraph.spreadsheets import unguarded

HOST = r"[\w-]{1,63}(?:\.[\w-]{1,63}){0,5}\.[a-z]{2,20}\b"

_URL = re.compile(rf"https?://|{HOST}", re.IGNORECASE)
_ENTRY = re.compile(rf"(?<![^\s,;|])(?:https?://|@\w|{HOST})")
_STRING = r'\s*"((?:[^"]|"")*+)"\s*'
_HYPERLINK = re.compile(rf"=?HYPERLINK\({_STRING}(?:[,;](?:{_STRING}|.*))?\)", re.IGNORECASE)
_AS_TEXT = re.compile(f"={_STRING}")


class Linked(str):
    """A label with a link behind it. Only a column of URLs reads the link."""

    url: str


def linked(label: str, target: str) -> str:
    if not _URL.match(target) or _is_believed(label.strip().rstrip("/").lower(), target.lower()):
        return label
    cell = Linked(label or target)
    cell.url = target
    return cell


def _is_believed(shown: str, target: str) -> bool:
    """Excel keeps the old link when a URL or a handle is typed over it."""
    if len(_ENTRY.findall(shown)) > 1:
        return True
    if shown.startswith("@"):
        return shown[1:] not in re.split(r"[/@?#]", target)
    host = target.split("//", 1)[-1].partition("/")[0]
    shortened = "…" in shown or "..." in shown or shown in (host, host.removeprefix("www."))
    return bool(_URL.match(shown)) and not shortened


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
