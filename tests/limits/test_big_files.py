"""Files far larger than the memory that the reader is given."""

import io
import subprocess
import sys
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from socialgraph.intake.files import workbooks
from socialgraph.intake.files.reading import records
from socialgraph.intake.files.records import BadFile
from tests.support.command_line import ROOT

MB = 10**6
SHEET = "xl/worksheets/sheet1.xml"
# Prints each record's problem, with 60 MB to spare once everything is imported.
READ_CAPPED = """
import resource, sys, django, psutil
django.setup()
from socialgraph.intake.files import reading, records, workbooks
cap = psutil.Process().memory_info().vms + 60 * 10**6
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
try:
    for record in reading.records(open(sys.argv[1], "rb")):
        print(record.problem or "read")
except records.BadFile as error:
    print(error)
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory cap")


def read_capped(path):
    done = subprocess.run([sys.executable, "-c", READ_CAPPED, path], capture_output=True, text=True, cwd=ROOT)
    path.unlink()
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def workbook(path, more_rows=b"", **more_parts):
    book, plain = Workbook(), io.BytesIO()
    book.active.append(["address"])
    book.active.append(["a1"])
    book.save(plain)
    with ZipFile(plain) as source, ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as target:
        parts = {name: source.read(name) for name in source.namelist()} | more_parts
        parts[SHEET] = parts[SHEET].replace(b"</sheetData>", more_rows + b"</sheetData>")
        for name, content in parts.items():
            target.writestr(name, content)
    return path


TOO_LONG = "the row is longer than 1,000,000 characters"


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("address,name\na1,", "\nb2,B\n", [TOO_LONG, "read"]),
        ('{"address":"a1"}\n{"name":"', '"}\n{"address":"b2"}\n', ["read", TOO_LONG, "read"]),
        ('[{"address":"a1"},{"name":"', '"}]', ["read", f"line 1: {TOO_LONG}"]),
    ],
    ids=["csv", "jsonl", "json"],
)
def test_an_endless_row_is_refused_without_being_held(tmp_path, before, after, expected):
    (file := tmp_path / "file").write_text(before + "a" * 70 * MB + after)
    assert read_capped(file) == expected


def test_endless_nesting_is_refused(tmp_path):
    (file := tmp_path / "file").write_text("[" * 3 * MB)
    assert read_capped(file) == ["line 1: it is nested more than 20 deep"]


def test_a_workbook_with_too_much_text_is_refused_before_it_is_unpacked(tmp_path):
    file = workbook(tmp_path / "file", **{"xl/sharedStrings.xml": b" " * (workbooks.MAX_HELD + 1)})
    [reason] = read_capped(file)
    assert "its texts to more than 100 MB" in reason


def test_a_workbook_with_an_endless_row_is_refused_before_it_is_parsed(tmp_path):
    file = workbook(tmp_path / "file", b"<row>" + b"<c/>" * 2 * MB + b"</row>")
    assert read_capped(file) == ["a row of the workbook unpacks to more than 5 MB"]


def test_a_sheet_may_be_larger_than_a_row_may(tmp_path):
    row = b'<row><c t="inlineStr"><is><t>' + b"a" * 30_000 + b"</t></is></c></row>"
    assert read_capped(workbook(tmp_path / "file", row * 200)) == ["read"] * 201


def test_a_workbook_is_read_up_to_its_unpacked_size(tmp_path, monkeypatch):
    with ZipFile(file := workbook(tmp_path / "file")) as archive:
        size = sum(part.file_size for part in archive.infolist())
    monkeypatch.setattr(workbooks, "MAX_UNPACKED", size)
    assert len(list(records(io.BytesIO(file.read_bytes())))) == 1
    monkeypatch.setattr(workbooks, "MAX_UNPACKED", size - 1)
    with pytest.raises(BadFile, match="unpacks to more than"):
        list(records(io.BytesIO(file.read_bytes())))
