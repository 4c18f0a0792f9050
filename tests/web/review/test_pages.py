import json

import pytest
from django.template.loader import render_to_string

from socialgraph.models.decision import Decision
from socialgraph.models.objects import Account
from socialgraph.mongo import rows
from socialgraph.review import decisions
from tests.support.queries import no_collection_scan, recorded
from tests.support.review import decide, exported, keyless, listed_account, many_pages, only, rename


@pytest.fixture
def pair(db):
    return [listed_account("1"), listed_account("2")]


@pytest.fixture
def client(client_as, reviewer):
    return client_as(reviewer)


def post(client, item, **form):
    given = {"stamp": item["stamp"], "verdict": "same", "reason": "Because", "member": item["object_ids"]}
    return client.post(f"/review/{item['_id']}/decide/", given | form)


def test_an_operator_reads_everything_and_decides_nothing(client_as, operator, reviewer, pair):
    client, decision = client_as(operator), decide(reviewer, "unsure")
    for path in ("/review/?state=all", "/review/log/", f"/review/{only()['_id']}/"):
        assert "Acme" in client.get(path).text
    assert post(client, only()).status_code == 403
    for path in ("/review/reject/", f"/review/log/{decision}/undo/"):
        assert client.post(path, {"reason": "Because"}).status_code == 403


def test_the_screen_has_the_label_the_rule_the_ids_and_a_preview(client, pair):
    listed_account("1")
    text = " ".join(client.get(f"/review/{only()['_id']}/").text.split())
    expected = ("Same-title review candidate · not auto-merged", "exact_title", *map(str, pair))
    assert all(words in text for words in (*expected, "the 2 tokens of", "would now overlap with the 1 of"))


def test_a_stale_screen_saves_nothing_and_keeps_what_was_typed(client, staff, pair):
    seen = only()
    decide(staff, "different", reason="Theirs came first")
    response = post(client, seen, note="My long reason")
    assert (response.status_code, rows(Decision).count_documents({})) == (409, 1)
    assert "My long reason" in response.text
    assert "Theirs came first" in response.text


def test_the_queue_resumes_where_the_reviewer_stopped(client, client_as, reviewer, pair):
    listed_account("3", "Zeta"), listed_account("4", "Zeta")
    second = f"/review/{exported()[1]['_id']}/?platform=x"
    client.get(second)
    assert client_as(reviewer).get("/review/").context["resume_url"] == second


def test_bulk_rejection_passes_over_an_item_that_has_changed(client, pair):
    listed_account("3", "Zeta"), listed_account("4", "Zeta")
    items = [f"{each['_id']}{each['stamp']}" for each in exported()]
    listed_account("5", "Zeta")
    text = client.post("/review/reject/", {"item": items, "reason": "Alike"}, follow=True).text
    assert "Rejected 1 item." in text
    assert "1 item not rejected" in text
    assert only(state="different")["object_ids"] == pair


def test_items_that_share_a_member_are_rejected_together(client):
    listed_account("1", handle="acme"), listed_account("2"), keyless("https://x.com/acme")
    items = [f"{each['_id']}{each['stamp']}" for each in exported()]
    client.post("/review/reject/", {"item": items, "reason": "Alike"})
    assert [each["state"] for each in exported()] == ["different", "different"]


@pytest.mark.parametrize(
    ("query", "count"),
    [("kind=missing_key", 1), ("platform=github", 0), ("evidence=none", 2), ("q=ACME!", 1), ("q=@gone", 1)],
)
def test_filters_narrow_the_queue_and_its_download(client, pair, query, count):
    listed_account("3", "Other", "gone"), keyless("https://x.com/gone")
    assert len(client.get(f"/review/?{query}").context["items"]) == count
    assert len(client.get(f"/review/?{query}&download=jsonl").getvalue().splitlines()) == count


def test_the_log_is_searched_and_exported_with_its_corrections(client, reviewer, pair):
    decision = decide(reviewer, "same", reason="One (owner)")
    decisions.undo(decision, "Slip", reviewer)
    for text, count in {"(OWNER": 1, "acme": 2, "reviewer": 2, pair[0]: 2, decision: 2, "\0.*": 0}.items():
        assert len(client.get("/review/log/", {"q": text}).context["entries"]) == count
    undo, first = map(json.loads, client.get("/review/log/?download=jsonl").getvalue().splitlines())
    assert (undo["undoes"], first["undone_by"]) == (first["id"], undo["id"])
    assert first["object_ids"] == list(map(str, pair))


def test_a_blanked_title_is_gone_from_the_log_too(client, reviewer, pair):
    decide(reviewer, "same")
    rename(pair[0], None), rename(pair[1], None)
    assert "Acme" not in client.get("/review/log/").text


@pytest.mark.parametrize(
    "path", ["?state=$ne", "?after=x", "log/?verdict=x", "{}/?from=-1", "{}/preview/?member=x"]
)
def test_a_bad_address_is_refused(client, pair, path):
    assert client.get("/review/" + path.format(only()["_id"])).status_code == 400


def test_a_huge_item_is_one_small_screen(client):
    many_pages(1000)
    response = client.get(f"/review/{only()['_id']}/")
    assert "9 of 1,000 members" in response.text
    assert len(response.content) < 60_000


@pytest.mark.parametrize("path", ["/review/?state=all", "/review/log/?q=because", "/review/{}/"])
def test_pages_scan_nothing_and_ask_no_more_as_they_fill(client, reviewer, pair, path):
    decide(reviewer, "unsure")
    path = path.format(only()["_id"])
    with no_collection_scan(allow=["django_session", "auth_user", "auth_user_groups"]) as few:
        client.get(path)
    for key in range(10, 16):
        listed_account(str(key), f"Pair {key // 2}"), listed_account(f"{key}0")
    for each in exported():
        decide(reviewer, "unsure", None, each)
    with recorded() as many:
        client.get(path)
    assert len(many) == len(few)


def test_an_object_page_says_that_an_item_is_open_and_then_what_was_decided(reviewer, pair):
    def slot():
        stored = rows(Account).find_one({"_id": pair[0]}) | {"object": "account"}
        return render_to_string("review/slots/object_answer.html", {"stored": stored})

    assert f"/review/{only()['_id']}/" in slot()
    decide(reviewer, "different", reason="A copy")
    assert "A copy" in slot()
    assert "not auto-merged" not in slot()
