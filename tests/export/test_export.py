import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from socialgraph.export.catalogue import exports
from socialgraph.export.formats import chunks
from socialgraph.intake.files.reading import records
from socialgraph.intake.importing import checked
from socialgraph.intake.listing import ListedText, NewToken
from socialgraph.intake.store import add_tokens
from socialgraph.spreadsheets import guarded, unguarded
from tests.support.graphs import PERSON, add_token, day


@pytest.mark.parametrize("text", ["=1+1", " @a", "-2", "1859012345678901234", "007", "1e5", "1/2", "TRUE"])
def test_a_spreadsheet_keeps_text_as_text(text):
    body = b"".join(chunks("csv", ["a", "b", "c"], [{"a": text, "b": -2, "c": "한글 🚀"}])).decode()
    assert list(csv.reader(io.StringIO(body)))[1] == [f"'{text}", "-2", "한글 🚀"]
    assert body[0] == "\ufeff"


@settings(derandomize=True, deadline=None)
@given(st.text("'=@ 01e.a\n"))
def test_the_guard_comes_off_exactly(text):
    assert unguarded(guarded(text)) == text


@pytest.mark.parametrize("format_name", ["jsonl", "csv"])
def test_exported_tokens_import_again_unchanged(db, format_name, client_as, operator):
    urls = ListedText("@acme", "x"), ListedText("@acme"), ListedText(' a,"b"\n'), ListedText("=x.com/a")
    tokens = [
        NewToken("base", "0x" + "ab" * 20, '=한글 🚀,"\r\n', "007", urls, day(3)),
        NewToken("other", "12345678901234567890", "'=a", " b "),
    ]
    add_tokens(tokens, PERSON)
    export = exports()["tokens"]
    file = io.BytesIO(b"".join(chunks(format_name, export.columns, export.rows())))
    assert [token for _, token in checked(records(file))] == tokens
    downloaded = io.BytesIO(client_as(operator).get("/", {"download": format_name}).getvalue())
    assert {token for _, token in checked(records(downloaded))} == set(tokens)


def test_the_command_writes_the_promised_fields(cli):
    token_id = add_token(urls=["junk"], launched_at=day(0))
    row = json.loads(cli("export", "tokens").stdout)
    assert (row["id"], row["launched_at"], "_id" in row) == (str(token_id), "2024-01-01T00:00:00Z", False)
    promised = {"raw": "junk", "url": None, "status": "invalid", "cause": "not_a_url", "attempts": 0}
    assert promised.items() <= row["social_urls"][0].items()
