"""Rows as JSON Lines or CSV, a chunk at a time."""

import csv
import io
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

import orjson
from bson import ObjectId

from socialgraph.mongo import Doc, in_batches
from socialgraph.spreadsheets import guarded

CONTENT_TYPES = {"jsonl": "application/x-ndjson", "csv": "text/csv; charset=utf-8"}
CHUNK_ROWS = 200

_TIMES = orjson.OPT_NAIVE_UTC | orjson.OPT_UTC_Z
_LINE = _TIMES | orjson.OPT_APPEND_NEWLINE


class Export(NamedTuple):
    columns: Sequence[str]
    rows: Callable[[], Iterable[Doc]]


def chunks(format_name: str, columns: Sequence[str], rows: Iterable[Doc]) -> Iterator[bytes]:
    """Exactly these columns, null where a row lacks one. The column `id` also takes a row's `_id`."""
    batches = in_batches((_picked(row, columns) for row in rows), CHUNK_ROWS)
    if format_name == "jsonl":
        for batch in batches:
            yield b"".join([orjson.dumps(row, _plain, _LINE) for row in batch])
    else:
        # Without the mark, Excel reads the file in the machine's own code page.
        yield BOM_UTF8 + _csv([columns])
        for batch in batches:
            yield _csv(map(_cell, row.values()) for row in batch)


def _picked(row: Doc, columns: Sequence[str]) -> Doc:
    picked = {column: row.get(column) for column in columns}
    if picked.get("id", "") is None:
        picked["id"] = row.get("_id")
    return picked


def _plain(value: object) -> str:
    if isinstance(value, ObjectId):
        return value.binary.hex()
    raise TypeError(f"{type(value).__name__} cannot be exported")


def _cell(value: object) -> str:
    if isinstance(value, str):
        return guarded(value)
    if value is None:
        return ""
    if isinstance(value, ObjectId):
        return guarded(_plain(value))
    text = orjson.dumps(value, _plain, _TIMES).decode()
    if isinstance(value, int) and abs(value) >= 10**15:  # A spreadsheet keeps 15 digits.
        return f"'{text}"
    return text[1:-1] if isinstance(value, datetime) else text


def _csv(lines: Iterable[Iterable[str]]) -> bytes:
    buffer = io.StringIO()
    # Quoted throughout, so that a spreadsheet that splits at semicolons finds no cell inside a text.
    csv.writer(buffer, quoting=csv.QUOTE_ALL).writerows(lines)
    return buffer.getvalue().encode()
