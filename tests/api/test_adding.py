import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from socialgraph import changes
from socialgraph.api import limits, waiting
from socialgraph.intake.drafting import MAX_URLS
from socialgraph.intake.store import BATCH
from tests.support.api import ADDRESS, error_of
from tests.support.command_line import wait_for
from tests.support.exploring import lister, profile
from tests.support.graphs import resolve

URL = "https://x.com/acme"
TOKEN = {"chain": "base", "address": ADDRESS, "name": "Acme", "urls": [URL]}


def test_a_token_is_added_in_its_users_name_and_is_pending(api):
    token = api.post("/tokens", TOKEN).json()
    [url] = token["social_urls"]
    assert (token["outcome"], token["settled"], url["status"]) == ("created", False, "pending")
    assert url["origins"][0]["name"] == "person:staff"


def test_posting_it_again_changes_nothing(api):
    first, again = (api.post("/tokens", TOKEN).json() for _ in range(2))
    assert (again["id"], again["outcome"]) == (first["id"], "unchanged")


def test_one_request_waits_for_the_statuses_and_the_signals(api, db):
    lister("Earlier", 1)
    with ThreadPoolExecutor() as pool:
        reply = pool.submit(api.post, "/tokens", TOKEN, wait=limits.WAIT_SECONDS)
        wait_for(lambda: db.tokens.find_one({"address": ADDRESS}))
        resolve(URL, profile("1", "acme"), follow=False)
        time.sleep(3 * waiting.LOOK_EVERY)
        changes.catch_up_all()
    token = reply.result().json()
    assert (token["settled"], token["social_urls"][0]["status"]) == (True, "ok")
    assert token["signals"] == {"earlier": 1, "flags": ["reused"]}


def test_a_wait_that_runs_out_says_so(api):
    assert api.post("/tokens", TOKEN, wait=0.2).json()["settled"] is False


def test_a_wait_past_the_cap_is_refused_before_anything_is_added(api, db):
    error = error_of(api.post("/tokens", TOKEN, wait=limits.WAIT_SECONDS + 1), 422)
    assert (error["fields"][0]["field"], db.tokens.count_documents({})) == ("query.wait", 0)


def test_callers_beyond_the_places_for_waiting_are_answered_at_once(monkeypatch):
    done = threading.Event()
    monkeypatch.setattr(waiting, "_is_settled", lambda _: done.is_set())
    with ThreadPoolExecutor(limits.WAITING_AT_ONCE + 3) as pool:
        callers = [pool.submit(waiting.settles, None, 60) for _ in range(limits.WAITING_AT_ONCE + 3)]
        wait_for(lambda: sum(caller.done() for caller in callers) == 3)
        done.set()
    assert sum(caller.result() for caller in callers) == limits.WAITING_AT_ONCE


def test_in_bulk_each_row_has_its_own_result(api, db):
    too_many = [f"https://x.com/u{number}" for number in range(MAX_URLS + 1)]
    given = [TOKEN, TOKEN | {"address": "0x12"}, TOKEN | {"name": "Renamed"}, TOKEN | {"urls": too_many}]
    results = api.post("/tokens/bulk", {"tokens": given}).json()["results"]
    stored = str(db.tokens.find_one()["_id"])
    assert [(row["outcome"], row["token_id"], bool(row["reason"])) for row in results] == [
        ("created", stored, False),
        ("refused", None, True),
        ("updated", stored, False),
        ("refused", None, True),
    ]


@pytest.mark.parametrize("text", ["a\0b", "a\ud800b"], ids=["NUL", "surrogate"])
@pytest.mark.parametrize("field", ["chain", "address", "name", "symbol", "urls", "launched_at"])
def test_text_that_cannot_be_stored_is_refused_with_its_row_alone(api, field, text):
    bad = TOKEN | {field: [text] if field == "urls" else text}
    results = api.post("/tokens/bulk", {"tokens": [bad, TOKEN]}).json()["results"]
    assert [row["outcome"] for row in results] == ["refused", "created"]
    assert error_of(api.post("/tokens", bad), 422)["message"].startswith("Not added")


def test_text_that_looks_like_an_operator_stays_text(api):
    token = api.post("/tokens", TOKEN | {"name": "$where", "symbol": "$$ROOT", "urls": ["$ne"]}).json()
    assert (token["name"], token["symbol"], token["social_urls"][0]["raw"]) == ("$where", "$$ROOT", "$ne")


def test_a_row_of_the_wrong_shape_is_named_and_nothing_is_added(api, db):
    error = error_of(api.post("/tokens/bulk", {"tokens": [TOKEN, TOKEN | {"address": {"$ne": 1}}]}), 422)
    assert (error["fields"][0]["field"], db.tokens.count_documents({})) == ("body.tokens.1.address", 0)


def test_more_rows_than_a_batch_are_refused(api):
    assert "1000" in error_of(api.post("/tokens/bulk", {"tokens": [TOKEN] * (BATCH + 1)}), 422)["message"]
