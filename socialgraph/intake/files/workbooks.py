"""Excel workbooks: every visible sheet that holds tokens, a row at a time."""

import re
import shutil
import tempfile
import warnings
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO
from zipfile import ZipFile

from openpyxl import load_workbook

from socialgraph.intake.files import overlays, plain_lists, tables
from socialgraph.intake.files.cells import Linked
from socialgraph.intake.files.columns import ADDRESS_LIKE
from socialgraph.intake.files.records import MAX_COLUMNS, BadFile, Record
from socialgraph.spreadsheets import unguarded

MAX_UNPACKED = 1000 * 10**6
# Everything but the sheets, the table of texts above all, is held in memory.
MAX_HELD = 100 * 10**6
# A row is parsed whole, and takes many times its size in memory.
MAX_ROW_BYTES = 5 * 10**6
LAST_ROW = 1_048_576

_SHEET = re.compile(r"xl/worksheets/[^/]+")
_END_OF_ROWS = re.compile(rb"</(?:\w{1,8}:)?sheetData>")

warnings.filterwarnings("ignore", module="openpyxl")


def records(head: bytes, stream: IO[bytes]) -> Iterator[Record]:
    if not stream.seekable():
        with tempfile.TemporaryFile() as copy:
            copy.write(head)
            shutil.copyfileobj(stream, copy)
            yield from records(b"", copy)
        return
    found = False
    unread: list[Record] = []
    try:
        for title, rows in _sheets(stream):
            top = list(islice(rows, tables.HEAD))
            if (read := _of_sheet(title, top, rows)) is not None:
                found = True
                yield from read
            elif any(map(tables.has_address, top)):
                unread.append(Record(1, problem=plain_lists.NO_HEADER, sheet=title))
    except BadFile:
        raise
    except Exception as error:  # A damaged workbook fails in zipfile, zlib, the XML parser or openpyxl.
        raise BadFile(
            "this is not an xlsx workbook, or it is damaged: save it again as xlsx or CSV"
        ) from error
    if not found:
        raise BadFile(plain_lists.NO_HEADER)
    yield from unread


def _sheets(stream: IO[bytes]) -> Iterator[tuple[str, Iterator[list[str]]]]:
    archive = ZipFile(stream)
    _check_size(archive)
    overlaid = {name for name in archive.namelist() if _SHEET.fullmatch(name) and _scan(archive, name)}
    for sheet in load_workbook(stream, read_only=True, data_only=True, keep_links=False).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # Many programs state them wrongly.
            values = islice(sheet.iter_rows(values_only=True), LAST_ROW)
            rows = ([_cell(value) for value in row[:MAX_COLUMNS]] for row in values)
            path = sheet._worksheet_path  # type: ignore[attr-defined]
            yield sheet.title, overlays.overlaid(rows, archive, path) if path in overlaid else rows


def _check_size(archive: ZipFile) -> None:
    parts = archive.infolist()
    held = sum(
        part.file_size
        for part in parts
        if not _SHEET.fullmatch(part.filename) and not part.filename.startswith("xl/media")
    )
    if held > MAX_HELD or sum(part.file_size for part in parts) > MAX_UNPACKED:
        raise BadFile(
            f"the workbook unpacks to more than {MAX_UNPACKED // 10**6:,} MB, or its texts to more than "
            f"{MAX_HELD // 10**6} MB: save it as CSV"
        )


def _scan(archive: ZipFile, path: str) -> bool:
    """Refuses a row that is too long to parse, and says whether the sheet has links or merged cells."""
    length, before, in_rows, signs = 0, b"", True, False
    with archive.open(path) as sheet:
        while chunk := sheet.read(1 << 16):
            text, before = before + chunk, chunk[-20:]
            length = length + len(chunk) if in_rows and b"row>" not in text and b"row r=" not in text else 0
            if length > MAX_ROW_BYTES:
                raise BadFile(f"a row of the workbook unpacks to more than {MAX_ROW_BYTES // 10**6} MB")
            in_rows = in_rows and not _END_OF_ROWS.search(text)
            signs = signs or any(sign in text for sign in overlays.SIGNS)
    return signs


def _of_sheet(title: str, head: list[list[str]], rows: Iterator[list[str]]) -> Iterator[Record] | None:
    known, place = tables.header_of(head)
    if known:
        return tables.under(head[place], enumerate(chain(head[place + 1 :], rows), place + 2), title)
    lines = [_line(row) for row in head]
    return plain_lists.records(lines, map(_line, rows), title) if plain_lists.is_one(lines) else None


def _line(cells: list[str]) -> str:
    return "\t".join(
        cell.url if isinstance(cell, Linked) and not ADDRESS_LIKE.fullmatch(cell) else cell for cell in cells
    )


def _cell(value: object) -> str:
    if isinstance(value, int | float) and abs(value) >= 10**15:
        return f"{value:.14E}"  # All the digits that Excel keeps.
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else unguarded(str(value))
