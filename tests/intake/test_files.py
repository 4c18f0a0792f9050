import io
import json
from datetime import UTC, date, datetime, time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.worksheet.hyperlink import Hyperlink

from socialgraph.intake.files import overlays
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


def workbook(*rows, links=None, merged=(), sheets=()):
    book, saved = Workbook(), io.BytesIO()
    for sheet, its_rows in [(book.active, rows), *((book.create_sheet(), each) for each in sheets)]:
        for row in its_rows:
            sheet.append(row)
    for cell, link in (links or {}).items():
        book.active[cell].hyperlink = link
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(saved)
    return saved.getvalue()


def tokens(body):
    return [token for _, token in read(body)]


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
    "numbered": f"1. {A} - https://a.example t.me/acme\n",
    "bullets": f"• {A}: https://a.example\n  - t.me/acme\n",
    "address in the title": f"Deployed by,{B}\n\nSmart Contract,Web page,Chat\n{A},https://a.example,t.me/acme",
    "unticked boxes": f"address,web,chat,done\r\n{A},https://a.example,t.me/acme,TRUE\r\n,,,FALSE\r\n\x1a",
    "apostrophe": f"address,web,chat\n'{A},https://a.example,t.me/acme",
    "formulas": f'address;web;chat\n="{A}";"=HYPERLINK(""https://a.example"";""Site"")";t.me/acme',
    "false": json.dumps(ROW | {"twitter": False}),
    "xlsx links": workbook(
        ["mint", "web", "chat"],
        [A, "Site", '=HYPERLINK("t.me/acme","Join")'],
        links={"A2": f"https://scan.example/{A}", "B2": "https://a.example"},
    ),
    "xlsx list with links": workbook(
        [A, "Site", "t.me/acme"], links={"A1": f"https://scan.example/{A}", "B1": "https://a.example"}
    ),
    "xlsx header in two rows": workbook(
        ["Address", "Socials"],
        [None, "Website", "Chat"],
        [A, "https://a.example", "t.me/acme"],
        merged=["A1:A2", "B1:C1"],
    ),
    "xlsx": workbook(["Title"], [], ["mint", "urls"], [A, "https://a.example\nt.me/acme"]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_token(form):
    assert tokens(FORMS[form]) == [NewToken("base", A, urls=tuple(map(ListedText, ROW["urls"])))]


def test_a_named_column_gives_its_platform_to_all_but_placeholders():
    [(_, token)] = read(f"address,Twitter handle,tg,website,twitter_followers\n{A},acme,none, junk ,7")
    assert token.urls == (("acme", "x"), ("none", None), (" junk ", None))


@pytest.mark.parametrize("label", ["Twitter", "link", "Yes"])
def test_the_label_left_of_a_link_is_nobodys_handle(label):
    assert tokens(f"address,twitter\n{A},{label}")[0].urls == ((label, None),)


@pytest.mark.parametrize(
    ("label", "target", "listed"),
    [
        ("@acme", "https://x.com/acme/status/1", "https://x.com/acme/status/1"),
        ("x.com", "https://x.com/acme", "https://x.com/acme"),
        ("https://x.com/ac…", "https://x.com/acme", "https://x.com/acme"),
        ("x.com/acme", "http://x.com/acme/", "x.com/acme"),
        ("https://x.com/new", "https://x.com/old", "https://x.com/new"),
        ("https://x.com/pepe", "https://x.com/pepe_old", "https://x.com/pepe"),
        ("@beta", "https://x.com/alpha", "@beta"),
        ("@acme, t.me/acme", "https://x.com/acme", "@acme, t.me/acme"),
        ("acme", "mailto:dev@a.example", "acme"),
        ("App", Hyperlink("", target="https://a.example/", location="/pools"), "https://a.example/#/pools"),
    ],
)
def test_a_link_is_read_unless_its_label_is_a_whole_url(label, target, listed):
    [token] = tokens(
        workbook(["address", "name", "twitter"], [A, "Acme", label], links={"B2": "t.me/a", "C2": target})
    )
    assert (token.name, token.urls) == ("Acme", ((listed, "x"),))


def test_a_merged_cell_holds_for_each_of_its_rows():
    book = workbook(["address", "chain"], [A, "eth"], [B], [A], merged=["B2:B3"])
    assert [token.chain for token in tokens(book)] == ["ethereum", "ethereum", "base"]


def test_too_many_links_are_refused(monkeypatch):
    monkeypatch.setattr(overlays, "MAX_BYTES", 100)
    with pytest.raises(BadFile, match="too many links"):
        read(FORMS["xlsx links"])


def test_a_sheet_whose_addresses_were_not_read_is_named():
    unknown = [["Kontrakt", "Kürzel"], [B, "BETA"]]
    good, bad = read(workbook(["address"], [A], sheets=[[["Notes"]], unknown]))
    assert good[1].address == A
    assert bad[0] == "sheet 'Sheet2', line 1" and "header" in bad[1]


def test_each_table_of_a_file_has_its_own_header():
    found = tokens(f"address,name,symbol\n{A},Acme,AC\n\n\ufeffTicker,CA,Name\nBE,{B},Beta\n")
    assert found == [NewToken("base", A, "Acme", "AC"), NewToken("base", B, "Beta", "BE")]


def test_a_row_that_looks_like_a_header_is_refused_alone():
    found = tokens(f"name,symbol,address,website,twitter\nMint,MINT,TBA,Website,Twitter\nAcme,AC,{A},,\n")
    assert "TBA" in found[0]
    assert found[1:] == [NewToken("base", A, "Acme", "AC")]


def test_between_tabs_a_stray_quotation_mark_is_text():
    found = read(f'address\tname\n{A}\t"Big" Dog\n{B}\t"open\n{A}\tCat\n')
    assert [(place, token.name) for place, token in found] == [
        ("line 2", '"Big" Dog'),
        ("line 3", '"open'),
        ("line 4", "Cat"),
    ]


@pytest.mark.parametrize(
    ("body", "chains"), [(f"1,{A}\n2,{B}", ["base", "base"]), (f"1,{A}\n56,{B}", ["ethereum", "bsc"])]
)
def test_row_numbers_are_no_chain_ids(body, chains):
    assert [token.chain for token in tokens(body)] == chains


@pytest.mark.parametrize("line", [f"{A} {B}", f"https://b.example {B}"])
def test_a_second_address_is_not_taken_for_a_url(line):
    first, second = tokens(f"{A} a.example\n{line}")
    assert first.urls == (("a.example", None),) and "among the URLs" in second


def test_a_list_of_addresses_that_became_numbers_says_so():
    assert "spreadsheet" in tokens("1.23E+47 https://a.example")[0]


@pytest.mark.parametrize(
    "body",
    [
        f"address,Launch date,Launch time\n{A},2024-11-23,13:09",
        f"address,Launch (UTC+9)\n{A},2024-11-23 22:09",
        f"address,Launch (KST)\n{A},2024-11-23T13:09Z",
        f"address,Launch (KST),Time\n{A},1732367340,01:00",
        workbook(["address", "Date", "Time (KST)"], [A, date(2024, 11, 23), time(22, 9)]),
    ],
    ids=range(5),
)
def test_a_launch_takes_its_time_and_zone_from_the_columns(body):
    assert tokens(body)[0].launched_at == datetime(2024, 11, 23, 13, 9, tzinfo=UTC)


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
