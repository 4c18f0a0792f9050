"""Rows of cells under a header, whatever separates them and whatever stands above it."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from socialgraph.intake.files import plain_lists
from socialgraph.intake.files.columns import ADDRESS_LIKE, columns
from socialgraph.intake.files.records import MAX_COLUMNS, MAX_ROW, TOO_LONG, Record
from socialgraph.spreadsheets import unguarded

# The header is among this many first lines.
HEAD = 50
SEPARATORS = ",;\t| "

# Its line, and its cells or why it has none.
Row = tuple[int, Sequence[str] | str]

csv.field_size_limit(MAX_ROW)


def of_text(lines: Iterator[str]) -> Iterator[Record]:
    head = list(islice(lines, HEAD))
    found = {each: header_of([_cells(line, each) for line in head]) for each in SEPARATORS}
    # Names with spaces in them, and titles, would make a space look like the separator.
    if any(found[each][0] > 1 for each in SEPARATORS.strip(" ")) or found[" "][0] < 2:
        del found[" "]
    separator = max(found, key=lambda each: found[each][0])
    known, place = found[separator]
    if not known or (separator == " " and plain_lists.is_one(head)):
        return plain_lists.records(head, lines)
    rest = chain(head[place + 1 :], lines)
    return under(_cells(head[place], separator), _rows(rest, separator, place + 1))


def header_of(rows: Sequence[Sequence[str]]) -> tuple[int, int]:
    """How many columns the likeliest header names, and where it is. It comes before any address."""
    best = 0, 0
    for place, cells in enumerate(rows):
        if any(ADDRESS_LIKE.fullmatch(cell.strip()) and any(map(str.isdigit, cell)) for cell in cells):
            break
        plan = columns(tuple(cell[:60] for cell in cells[:MAX_COLUMNS]))
        if "address" in plan.fields:
            best = max(best, (len(plan.fields) + len(plan.links), place), key=lambda each: each[0])
    return best


def under(header: Sequence[str], rows: Iterable[Row], sheet: str = "") -> Iterator[Record]:
    names = tuple(name.strip() for name in header)
    plan = columns(names[:MAX_COLUMNS])
    width = max(place for place, name in enumerate(names) if name) + 1
    open_ended = any(place == width - 1 and (link.several or link.vague) for place, link in plan.links)
    for line, cells in rows:
        if isinstance(cells, str):
            yield Record(line, problem=cells, sheet=sheet)
        elif not "".join(cells).strip() or cells == header or _is_comment(cells):
            continue
        elif open_ended and len(cells) > width:
            yield Record(line, names[:width] + ("url",) * (len(cells) - width), cells, sheet=sheet)
        elif not sheet and "".join(cells[len(names) :]).strip():
            problem = f"{len(cells)} cells under {len(names)} names: quote the cells that hold a separator"
            yield Record(line, problem=problem)
        else:
            yield Record(line, names, [*cells[: len(names)], *[""] * (len(names) - len(cells))], sheet=sheet)


def _is_comment(cells: Sequence[str]) -> bool:
    return cells[0].startswith("# ") and not any(ADDRESS_LIKE.fullmatch(cell.strip()) for cell in cells)


def _cells(line: str, separator: str) -> list[str]:
    with suppress(csv.Error):
        return next(csv.reader([line[:20_000]], delimiter=separator, skipinitialspace=separator == " "), [])
    return []


def _rows(lines: Iterator[str], separator: str, before: int) -> Iterator[Row]:
    number, length = before, 0

    def measured(line: str) -> str:
        nonlocal number, length
        number, length = number + 1, length + len(line)
        if length > MAX_ROW:
            raise csv.Error(TOO_LONG)
        return line

    first = list(islice(lines, 1))
    # Typed by hand with a space after each separator, which is then no part of the cell.
    spaced = separator == " " or all(
        line.count(separator) == line.count(f"{separator} ") > 0 for line in first
    )
    reader = csv.reader(
        map(measured, chain(first, lines)), delimiter=separator, skipinitialspace=spaced, strict=True
    )
    while True:
        start, length = number + 1, 0
        try:
            yield start, [unguarded(cell) if cell[:1] == "'" else cell for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error:
            problem = TOO_LONG if length > MAX_ROW else "a quotation mark is not closed, or not doubled"
            yield start, problem + (f"; lines {start} to {number} were not read" if number > start else "")
