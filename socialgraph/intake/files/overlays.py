"""A sheet's links and merged cells, which openpyxl leaves out when it reads a row at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from xml.parsers import expat
from zipfile import ZipFile

from openpyxl.packaging.relationship import get_dependents
from openpyxl.utils import range_boundaries

from socialgraph.intake.files.cells import hyperlink, linked
from socialgraph.intake.files.records import MAX_COLUMNS, BadFile

# A sheet with none of these is not parsed for them.
SIGNS = b"hyperlink ", b"HYPERLINK(", b"mergeCell "
# They are held in memory, at about `_RANGE_BYTES` each beside their texts.
MAX_BYTES = 200 * 10**6
_RANGE_BYTES = 300

# A column, the last row, and the link's label and target. A merged range has no link.
_Range = tuple[int, int, tuple[str, str] | None]


def overlaid(rows: Iterable[list[str]], archive: ZipFile, path: str) -> Iterator[list[str]]:
    starting = _Ranges(archive, path).by_first_row
    merged: dict[int, tuple[int, str]] = {}
    links: dict[int, tuple[int, tuple[str, str]]] = {}
    for number, cells in enumerate(rows, 1):
        ranges = starting.pop(number, [])
        links |= {column: (last, link) for column, last, link in ranges if link}
        for column, (last, (label, target)) in list(links.items()):
            if column < len(cells) and (shown := cells[column] or label):
                cells[column] = linked(shown, target)
            if last <= number:
                del links[column]
        for column, (last, value) in list(merged.items()):
            cells += [""] * (column + 1 - len(cells))
            cells[column] = value
            if last <= number:
                del merged[column]
        merged |= {
            column: (last, cells[column])
            for column, last, link in ranges
            if not link and last > number and column < len(cells)
        }
        yield cells


class _Ranges:
    def __init__(self, archive: ZipFile, path: str) -> None:
        self.by_first_row: defaultdict[int, list[_Range]] = defaultdict(list)
        self._bytes, self._cell, self._formula = 0, "", ""
        related = "{}/_rels/{}.rels".format(*path.rsplit("/", 1))
        found = get_dependents(archive, related) if related in archive.namelist() else []
        self._targets = {each.id: each.target for each in found}
        self._parser = expat.ParserCreate(namespace_separator="/")
        self._parser.StartElementHandler = self._start
        with archive.open(path) as sheet:
            self._parser.ParseFile(sheet)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition("/")[2]
        if tag == "c":
            self._cell = attributes.get("r", "")
        elif tag == "f":
            self._parser.CharacterDataHandler = self._formula_text
            self._parser.EndElementHandler = self._formula_end
        elif tag == "mergeCell":
            self._add(attributes["ref"], None)
        elif tag == "hyperlink":
            named = {key.rpartition("/")[2]: value for key, value in attributes.items()}
            if target := self._targets.get(named.get("id")):
                # Excel keeps a URL's fragment apart.
                fragment = f"#{named['location']}" if named.get("location") else ""
                self._add(named["ref"], ("", target + fragment))

    def _formula_text(self, text: str) -> None:
        self._formula += text

    def _formula_end(self, _: str) -> None:
        if self._cell and (link := hyperlink(self._formula)):
            self._add(self._cell, (link[0] or link[1], link[1]))
        self._formula = ""
        self._parser.CharacterDataHandler = self._parser.EndElementHandler = None

    def _add(self, reference: str, link: tuple[str, str] | None) -> None:
        self._bytes += _RANGE_BYTES + sum(map(len, link or ()))
        if self._bytes > MAX_BYTES:
            raise BadFile("a sheet has too many links and merged cells: split it")
        column, first, _, last = range_boundaries(reference)
        if column and first and last and column <= MAX_COLUMNS:
            self.by_first_row[first].append((column - 1, last, link))
