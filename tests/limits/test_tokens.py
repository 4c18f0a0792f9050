"""A token at each limit is stored, and one just past it is refused with the limit."""

import io
import json

import pytest

from socialgraph.intake.addresses import MAX_ADDRESS
from socialgraph.intake.checking import MAX_CHAIN, MAX_NAME, MAX_URL_LENGTH
from socialgraph.intake.drafting import MAX_URLS
from socialgraph.intake.files.reading import records
from socialgraph.intake.files.records import MAX_COLUMNS, MAX_DEPTH, MAX_ROW
from socialgraph.intake.importing import checked, file_origin, import_rows

PLAIN = {"chain": "other", "address": "a1"}


def line(**fields):
    return json.dumps(PLAIN | fields) + "\n"


def nested(depth):
    return [nested(depth - 1)] if depth > 1 else "https://example.com/"


LIMITS = {
    "chain": (MAX_CHAIN, lambda n: line(chain="c" * n)),
    "address": (MAX_ADDRESS, lambda n: line(address="a" * n)),
    "name": (MAX_NAME, lambda n: line(name="名" * n)),
    "symbol": (MAX_NAME, lambda n: line(symbol="S" * n)),
    "url": (MAX_URL_LENGTH, lambda n: line(urls=["https://example.com/".ljust(n, "a")])),
    "urls": (MAX_URLS, lambda n: line(urls=[f"https://example.com/{k}" for k in range(n)])),
    "nesting": (MAX_DEPTH, lambda n: line(urls=nested(n))),
    "columns": (MAX_COLUMNS, lambda n: line(**{f"c{k}": 1 for k in range(n - len(PLAIN))})),
    "row": (MAX_ROW, lambda n: line(note="n" * (n - len(line(note=""))))),
}


@pytest.mark.parametrize(("limit", "row"), LIMITS.values(), ids=LIMITS)
def test_only_the_row_past_a_limit_is_refused(db, limit, row):
    file, refusals = io.BytesIO((line(address="b2") + row(limit + 1) + row(limit)).encode()), []
    import_rows(checked(records(file)), file_origin("a"), lambda _, found: refusals.extend(found))
    [(place, reason)] = refusals
    assert (place, f"{limit:,}" in reason, db.tokens.count_documents({})) == ("line 2", True, 2)


def test_a_token_at_all_its_limits_at_once_is_stored(db):
    urls = [f"https://example.com/{n}/".ljust(MAX_URL_LENGTH, "a") for n in range(MAX_URLS)]
    file = io.BytesIO(line(name="名" * MAX_NAME, symbol="名" * MAX_NAME, urls=urls).encode())
    import_rows(checked(records(file)), file_origin("a"), lambda *_: None)
    assert [each["url"] for each in db.tokens.find_one()["social_urls"]] == urls


def test_the_corpus_is_within_every_limit(shared):
    with (shared / "corpus" / "tokens.jsonl").open("rb") as file:
        tokens = [token for _, token in checked(records(file))]
    assert [
        each for each in tokens if isinstance(each, str) and ("longer" in each or "more than" in each)
    ] == []
    assert max(len(each.urls) for each in tokens if not isinstance(each, str)) < MAX_URLS
