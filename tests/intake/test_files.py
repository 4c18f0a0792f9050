import io
import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from socialgraph.intake.files.reading import records
from socialgraph.intake.files.records import MAX_ROW, BadFile
from socialgraph.intake.importing import checked
from socialgraph.intake.listing import ListedText, NewToken

CORPUS = Path(__file__).resolve().parents[3] / "shared" / "corpus"
A, B = "0x" + "ab" * 20, "0x" + "cd" * 20
ROW = {"address": A, "urls": ["https://a.example", "t.me/acme"]}
LINE = json.dumps(ROW)


def read(body, chain="base"):
    return list(checked(records(io.BytesIO(body.encode() if isinstance(body, str) else body)), chain))


def bare(text):
    """Where two sources have a token, the corpus has the scraped one, with its quirks."""
    return text.raw.removeprefix("https://").replace("\\u0026", "&")


def workbook(*rows):
    book, saved = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


FORMS = {
    "json lines": f"\ufeff{LINE}\r\n\r\n",
    "array": json.dumps([ROW], indent=1),
    "wrapped": json.dumps({"name": "List", "data": {"tokens": [ROW]}}),
    "keyed": json.dumps({A: {"links": [{"label": "Home", "url": "https://a.example"}, "t.me/acme"]}}),
    "titles": f"Token list\n\nContract Address;Web site;Chat\r\n;;\r\n{A};https://a.example;t.me/acme\r\n",
    "utf-16": f"CA\tLink 1\tLink 2\r{A}\thttps://a.example\tt.me/acme".encode("utf-16"),
    "spaced": f"address, urls\n{A}, https://a.example, t.me/acme\n",
    "pandas": f',address,urls\n0,{A},"{ROW["urls"]}"\n',
    "plain": f"My tokens\n{A} https://a.example t.me/acme\n",
    "plain with commas": f"base,{A},https://a.example,t.me/acme,,\n",
    "plain in lines": f"{A}\nhttps://a.example\nt.me/acme\n",
    "xlsx": workbook(["Title"], [], ["mint", "urls"], [A, "https://a.example\nt.me/acme"]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_token(form):
    assert [token for _, token in read(FORMS[form])] == [
        NewToken("base", A, urls=tuple(map(ListedText, ROW["urls"])))
    ]


def test_a_named_column_gives_its_platform_to_all_but_placeholders():
    [(_, token)] = read(f"address,Twitter handle,tg,website,twitter_followers\n{A},acme,none, junk ,7")
    assert token.urls == (("acme", "x"), ("none", None), (" junk ", None))


def test_a_workbook_gives_its_dates_and_refuses_a_numeric_address():
    day = datetime(2024, 2, 1, tzinfo=UTC)
    good, bad = read(workbook(["address", "launched"], [A, day.date()], [1.2e47]))
    assert good[1].launched_at == day
    assert bad[0].endswith("line 3") and "spreadsheet" in bad[1]


BAD_LINES = {
    "not valid JSON": '{"address": "x",',
    "longer than 1,000,000": json.dumps(ROW | {"name": "a" * 2 * MAX_ROW}),
    "nested": '{"urls": ' + "[" * 5000 + "]" * 5000 + "}",
    "NUL": json.dumps(ROW | {"name": "\0"}),
    "UTF-8": json.dumps(ROW | {"urls": ["\ud83d"]}),
    "must be text": json.dumps(ROW | {"address": {"$ne": 1}}),
}


@pytest.mark.parametrize("reason", BAD_LINES)
def test_a_bad_line_costs_only_itself(reason):
    _, bad, last = read(f"{LINE}\n{BAD_LINES[reason]}\n{LINE}\n")
    assert bad[0] == "line 2" and reason in bad[1]
    assert last[0] == "line 3" and last[1].address == A


def test_one_clear_date_settles_the_others():
    body = f"chain;address;date\nbase;0x{'a1' * 20};04.03.2024\nbase;0x{'b2' * 20};25.11.2024\n"
    assert [str(token.launched_at.date()) for _, token in read(body)] == ["2024-03-04", "2024-11-25"]


def test_a_damaged_first_line_costs_only_itself():
    assert [isinstance(token, str) for _, token in read(f'{{"name": "x",\n{LINE}\n{LINE}')] == [
        True,
        False,
        False,
    ]


def test_csv_lines_are_counted_through_cells_that_span_them():
    found = read(
        f'address,name\n{A},"two\nlines"\n{B},{"a" * 2 * MAX_ROW}\n{B},a,b\n{B},ok\n{A},"open\n{B},x\n'
    )
    assert [place for place, token in found if isinstance(token, str)] == ["line 4", "line 5", "line 7"]
    assert "lines 7 to 8 were not read" in found[-1][1]


def test_a_long_document_is_read_across_its_windows():
    found = read(json.dumps([ROW | {"description": "d" * 9000}] * 500, indent=0))
    assert [place for place, token in found if token.address == A] == [
        f"line {2 + 8 * n}" for n in range(500)
    ]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (f"адрес,имя\n{A},Acme", "header"),
        (f"[{LINE},", "cut short"),
        (b"PK\x03\x04..", "damaged"),
        (LINE, "no chain"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(body, reason):
    with pytest.raises(BadFile, match=reason):
        read(body, "" if reason == "no chain" else "base")


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from([*'{}[],;:"\n\r\t \0é', A, LINE, "address", "urls", '"tokens"', "date", "1"]))
)
def test_any_text_gives_rows_or_a_reason(pieces):
    try:
        assert all(isinstance(token, str) or token.address == A for _, token in read("".join(pieces)))
    except BadFile as error:
        assert str(error)


@pytest.mark.skipif(not CORPUS.exists(), reason="the corpus is other people's data, and is absent")
def test_the_corpus_and_its_originals_are_read_whole_and_agree():
    known = {
        token.address: {bare(text) for text in token.urls}
        for _, token in read((CORPUS / "tokens.jsonl").read_bytes())
    }
    sizes = []
    for file in sorted((CORPUS / "originals").iterdir()):
        found = read(file.read_bytes(), {"eth": "ethereum", "ton": "ton"}.get(file.name[:3], "solana"))
        sizes.append(len(found))
        for _, token in found:
            # The corpus left out the announcement channels that token lists name.
            unnamed = {bare(text) for text in token.urls if text.field_platform != "telegram"}
            assert unnamed <= known[token.address] <= {bare(text) for text in token.urls}
    assert sizes == [1, 80, 80, 70, 60]
