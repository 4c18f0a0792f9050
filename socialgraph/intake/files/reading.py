"""Chooses the reader by what the file holds, since names and standard input tell little."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import IO

import webencodings

from socialgraph.intake.files import json_records, tables
from socialgraph.intake.files.records import MAX_ROW, BadFile, Record

CHUNK = 1 << 16

_DOCUMENT = re.compile(r'\s*(?:\[\s*(?:[{\["\]]|\Z)|\{)')
# A later line that opens an object, in a file whose first line leaves nothing open.
_JSON_LINES = re.compile(r'\s*+(?!\[)[^\r\n]*[^\[{,\s][ \t]*[\r\n](?s:.*?)(?<=[\r\n])\{ ?"\w')
# Two objects with no comma between them, however damaged the first line is.
_TWO_OBJECTS = re.compile(r'\}[ \t]*[\r\n]+\{ ?"\w')


def records(stream: IO[bytes], encoding: str = "utf-8") -> Iterator[Record]:
    """Raises `BadFile`, possibly after some records."""
    head = stream.read(CHUNK)
    if head.startswith(b"PK\x03\x04"):
        from socialgraph.intake.files import workbooks  # openpyxl is slow to import.

        yield from workbooks.records(head, stream)
        return
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadFile("this is an old or a password-protected Excel file: save it as xlsx or CSV")
    chunks = chain([head], iter(partial(stream.read, CHUNK), b""))
    try:
        # Bytes that do not decode stay recognisable, so that only the rows holding them are refused.
        text, _ = webencodings.iter_decode(chunks, _encoding(encoding), "surrogateescape")
        yield from _text_records(text)
    except UnicodeError:
        raise BadFile("the text is damaged: save the file again as UTF-8") from None


def _encoding(name: str) -> webencodings.Encoding:
    try:
        "".encode(name)
        return webencodings.Encoding(name, codecs.lookup(name))
    except (LookupError, ValueError):
        raise BadFile(f"{name!r} is not a known encoding") from None


def _text_records(text: Iterator[str]) -> Iterator[Record]:
    head = next(text, "")
    chunks = chain([head], text)
    if _JSON_LINES.match(head) or _TWO_OBJECTS.search(head):
        return json_records.of_lines(_lines(chunks))
    if _DOCUMENT.match(head):
        return json_records.of_document(chunks)
    return tables.of_text(_lines(chunks))


def _lines(chunks: Iterable[str]) -> Iterator[str]:
    """With their ends. One past the limit is cut down, but stays past it."""
    rest = ""
    for chunk in chunks:
        *whole, rest = io.StringIO(rest + chunk, newline="").readlines() or [""]
        yield from whole
        if len(rest) > MAX_ROW:
            rest = rest[:MAX_ROW] + rest[-1]
    if rest:
        yield rest
