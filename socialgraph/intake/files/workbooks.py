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

from socialgraph.intake.files import plain_lists, tables
from socialgraph.intake.files.records import MAX_COLUMNS, BadFile, Record
from socialgraph.spreadsheets import unguarded

MAX_UNPACKED = 1000 * 10**6
# Everything but the sheets, the table of texts above all, is held in memory.
MAX_HELD = 100 * 10**6
# A row is parsed whole, and takes many times its size in memory.
MAX_ROW_BYTES = 5 * 10**6
LAST_ROW = 1_048_576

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
    try:
        _check_size(stream)
        for sheet in load_workbook(stream, read_only=True, data_only=True, keep_links=False).worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # Many programs state them wrongly.
                for record in _of_sheet(sheet.title, sheet.iter_rows(values_only=True)):
                    found = True
                    yield record
    except BadFile:
        raise
    except Exception as error:  # A damaged workbook fails in zipfile, zlib, the XML parser or openpyxl.
        raise BadFile(
            "this is not an xlsx workbook, or it is damaged: save it again as xlsx or CSV"
        ) from error
    if not found:
        raise BadFile(plain_lists.NO_HEADER)


def _check_size(stream: IO[bytes]) -> None:
    archive = ZipFile(stream)
    parts = archive.infolist()
    held = sum(
        part.file_size for part in parts if not part.filename.startswith(("xl/worksheets", "xl/media"))
    )
    if held > MAX_HELD or sum(part.file_size for part in parts) > MAX_UNPACKED:
        raise BadFile(
            f"the workbook unpacks to more than {MAX_UNPACKED // 10**6:,} MB, or its texts to more than "
            f"{MAX_HELD // 10**6} MB: save it as CSV"
        )
    for part in parts:
        if part.filename.startswith("xl/worksheets") and part.file_size > MAX_ROW_BYTES:
            with archive.open(part) as sheet:
                _check_rows(sheet)


def _check_rows(sheet: IO[bytes]) -> None:
    length, before = 0, b""
    while chunk := sheet.read(1 << 16):
        text, before = before + chunk, chunk[-20:]
        length = 0 if b"row>" in text or b"row r=" in text else length + len(chunk)
        if length > MAX_ROW_BYTES:
            raise BadFile(f"a row of the workbook unpacks to more than {MAX_ROW_BYTES // 10**6} MB")
        if _END_OF_ROWS.search(text):
            return


def _of_sheet(title: str, values: Iterator[tuple[object, ...]]) -> Iterator[Record]:
    rows = ([_cell(value) for value in row[:MAX_COLUMNS]] for row in islice(values, LAST_ROW))
    head = list(islice(rows, tables.HEAD))
    known, place = tables.header_of(head)
    if known:
        yield from tables.under(head[place], enumerate(chain(head[place + 1 :], rows), place + 2), title)
    elif plain_lists.is_one(lines := ["\t".join(row) for row in head]):
        yield from plain_lists.records(lines, map("\t".join, rows), title)


def _cell(value: object) -> str:
    if isinstance(value, int | float) and abs(value) >= 10**15:
        return f"{value:.14E}"  # All the digits that Excel keeps.
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else unguarded(str(value))
