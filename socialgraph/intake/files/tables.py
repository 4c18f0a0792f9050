"""Rows of cells under a header, whatever separates them and whatever stands above it."""

import csv
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from socialgraph.intake.files import plain_lists
from socialgraph.intake.files.cells import unwrapped
from socialgraph.intake.files.columns import ADDRESS_LIKE, Columns, columns
from socialgraph.intake.files.records import MAX_COLUMNS, MAX_ROW, TOO_LONG, Record

# The header is among this many first lines.
HEAD = 50
SEPARATORS = ",;\t|"

# Its line, and its cells or why it has none.
Row = tuple[int, list[str] | str]

_SHORTEST_ADDRESS = 32
_WRAPPED = {"'", "="}

csv.field_size_limit(MAX_ROW)


def of_text(lines: Iterator[str]) -> Iterator[Record]:
    head = list(islice(lines, HEAD))
    found = {each: header_of([_cells(line, each) for line in head]) for each in SEPARATORS + " "}
    separator = max(SEPARATORS, key=lambda each: found[each][0])
    # Names with spaces in them, and titles, would make a space look like the separator.
    if found[separator][0] < 2 <= found[" "][0] and set(SEPARATORS).isdisjoint(head[found[" "][1]]):
        separator = " "
    known, place = found[separator]
    if not known or (separator == " " and plain_lists.is_one(head)):
        return plain_lists.records(head, lines)
    # Typed by hand with a space after each separator, which is then no part of the cell.
    spaced = separator == " " or any(
        line.count(separator) == line.count(f"{separator} ") > 0 for line in head[place : place + 2]
    )
    rows = _rows(chain(head[place + 1 :], lines), separator, spaced, place + 1)
    return under(_cells(head[place], separator), rows)


def header_of(rows: Sequence[Sequence[str]]) -> tuple[int, int]:
    """How many columns the likeliest header names, and where it is."""
    best, addresses = (0, 0), 0
    for place, cells in enumerate(rows):
        if has_address(cells):
            addresses += 1
            # A title may name a wallet or two. Any other address is below the header.
            if best[0] or addresses > 2:
                break
            continue
        plan = columns(tuple(cell[:60] for cell in cells[:MAX_COLUMNS]))
        if "address" in plan.fields and len(plan.places) > max(best[0], bool(addresses)):
            best = len(plan.places), place
    return best


def has_address(cells: Sequence[str]) -> bool:
    return any(ADDRESS_LIKE.fullmatch(cell.strip()) and any(map(str.isdigit, cell)) for cell in cells)


def under(header: Sequence[str], rows: Iterator[Row], sheet: str = "") -> Iterator[Record]:
    """Tables may follow one another. A row that only looks like a header is told by the row after it."""
    table, doubtful = _Table(header, sheet), None
    for line, cells in rows:
        if isinstance(cells, str):
            yield Record(line, problem=cells, sheet=sheet)
            continue
        if doubtful and any(map(str.isalnum, "".join(cells))):
            following = _Table(doubtful[1], sheet)
            if table.fits(cells) and not following.fits(cells):
                yield table.record(*doubtful)
            else:
                table = following
            doubtful = None
        cells += [""] * (len(table.names) - len(cells))
        address = cells[table.address]
        if (len(address) < _SHORTEST_ADDRESS or cells[0][:2] == "# ") and not has_address(cells):
            if _is_filler(cells, table.plan) or cells == table.header:
                continue
            if address and _is_header(cells):
                doubtful = line, cells
                continue
        yield table.record(line, cells)
    if doubtful:
        yield table.record(*doubtful)


class _Table:
    def __init__(self, header: Sequence[str], sheet: str) -> None:
        self.header, self._sheet = header, sheet
        self.names = tuple(name.strip() for name in header)
        self.plan = columns(self.names[:MAX_COLUMNS])
        self.address = self.plan.fields["address"]
        self._width = max(place for place, name in enumerate(self.names) if name) + 1
        last = dict(self.plan.links).get(self._width - 1)
        self._open_ended = last and (last.several or last.vague)

    def fits(self, cells: Sequence[str]) -> bool:
        return has_address(cells[self.address : self.address + 1])

    def record(self, line: int, cells: list[str]) -> Record:
        names, width, sheet = self.names, self._width, self._sheet
        if self._open_ended and len(cells) > width:
            return Record(line, names[:width] + ("url",) * (len(cells) - width), cells, sheet=sheet)
        if len(cells) > len(names) and not sheet and "".join(cells[len(names) :]).strip():
            problem = f"{len(cells)} cells under {len(names)} names: quote the cells that hold a separator"
            return Record(line, problem=problem)
        return Record(line, names, cells, sheet=sheet)


def _is_filler(cells: Sequence[str], plan: Columns) -> bool:
    """A comment, a rule, or a row with nothing in the columns that we read, such as an unticked box."""
    return cells[0].startswith("# ") or not any(any(map(str.isalnum, cells[at])) for at in plan.places)


def _is_header(cells: Sequence[str]) -> bool:
    known, _ = header_of([cells])
    return known > 1 and 2 * known >= sum(map(bool, cells))


def _cells(line: str, separator: str) -> list[str]:
    with suppress(csv.Error):
        return next(csv.reader([line[:20_000]], delimiter=separator, skipinitialspace=separator == " "), [])
    return []


def _rows(lines: Iterator[str], separator: str, spaced: bool, before: int) -> Iterator[Row]:
    taken: list[str] = []
    start, length = before + 1, 0

    def measured(line: str) -> str:
        nonlocal length
        taken.append(line)
        length += len(line)
        if length > MAX_ROW:
            raise csv.Error(TOO_LONG)
        return line

    reader = csv.reader(map(measured, lines), delimiter=separator, skipinitialspace=spaced, strict=True)
    while True:
        try:
            yield start, [unwrapped(cell) if cell[:1] in _WRAPPED else cell for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error:
            if separator == "\t" and length <= MAX_ROW:  # Google Sheets quotes nothing between tabs.
                yield from enumerate((line.rstrip("\r\n").split("\t") for line in taken), start)
            else:
                problem = TOO_LONG if length > MAX_ROW else "a quotation mark is not closed, or not doubled"
                lost = f"; lines {start} to {start + len(taken) - 1} were not read" if len(taken) > 1 else ""
                yield start, problem + lost
        start, length = start + len(taken), 0
        taken.clear()
