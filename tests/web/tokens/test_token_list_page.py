import html
import json
import re

import pytest

from socialgraph.browse import walking
from socialgraph.intake.store import add_tokens
from socialgraph.models.token import Token
from socialgraph.mongo import rows
from tests.support.graphs import PERSON, add_token, day, new_token
from tests.support.queries import no_collection_scan

HTMX = {"HX-Request": "true"}


@pytest.fixture
def client(client_as, operator):
    return client_as(operator)


def add_many(count, urls=()):
    add_tokens([new_token(f"Coin {number}", urls, day(number)) for number in range(count)], PERSON)


def numbers(text):
    return [int(number) for number in re.findall(r"<bdi>Coin (\d+)", text)]


def link(text, pattern):
    return html.unescape(re.search(pattern + r'\s*="([^"]*)"', text)[1])


def test_an_empty_database_says_what_to_do_next(client, client_as, staff):
    assert "Import tokens" in client_as(staff).get("/").text
    assert "Ask someone with the staff role" in client.get("/").text


def test_pages_go_forward_and_back_and_keep_the_filters(client):
    add_many(120)
    add_token("Coin 999", launched_at=day(30), chain="ethereum")
    second = client.get(link(client.get("/?chain=base").text, r'rel="next"\s+href')).text
    third = client.get(link(second, r'rel="next"\s+href')).text
    assert numbers(second + third) == list(range(69, -1, -1))
    assert 'rel="next"' not in third
    assert numbers(client.get(link(third, r'rel="prev"\s+href')).text) == numbers(second)


def test_a_rare_combination_goes_on_looking_until_the_end(client, monkeypatch):
    monkeypatch.setattr(walking, "WINDOW", 5)
    add_many(30, ["https://x.com/acme"])
    add_tokens([new_token("Other", (), day(number), chain="ton") for number in range(30)], PERSON)
    add_token("Coin 777", ["https://x.com/acme"], day(-1), chain="ton")
    text = client.get("/?chain=ton&platform=x").text
    assert numbers(text) == []
    while "Looking further" in text:
        assert "No tokens match" not in text
        text = client.get(link(text, r'class="tail"\s+hx-get'), headers=HTMX).text
    assert numbers(text) == [777]


def test_a_row_shows_statuses_and_signals(client):
    add_token(urls=["https://x.com/acme", "soon"])
    rows(Token).update_one({}, {"$set": {"signals": {"earlier": 14, "flags": ["reused", "late"]}}})
    text = client.get("/", headers=HTMX).text
    for words in ("X: waiting", "Not a URL", "14 earlier tokens", "Link gained after launch"):
        assert words in text


def test_a_count_of_earlier_tokens_at_its_cap_says_there_may_be_more(client):
    add_token()
    rows(Token).update_one({}, {"$set": {"signals": {"earlier": 100, "flags": ["reused"]}}})
    assert "100+ earlier tokens" in client.get("/", headers=HTMX).text


def test_outside_text_stays_text(client):
    add_token('"><img src=x>', address="<img src=x>", chain="<img src=x>")
    assert "<img src=x" not in client.get("/").text
    assert "<img src=x" not in client.get("/", {"q": '"><img src=x>', "chain": "<img src=x>1"}).text


@pytest.mark.parametrize("query", ["status=nice", "signal=$ne", "sort=up", "after=junk"])
def test_an_unknown_choice_is_refused(client, query):
    assert client.get(f"/?{query}").status_code == 400


def test_the_download_has_every_token_that_the_filters_leave(client):
    add_many(60, ["https://x.com/acme"])
    add_token("Other")
    lines = b"".join(client.get("/?platform=x&download=jsonl").streaming_content).splitlines()
    assert [json.loads(line)["name"] for line in lines] == [f"Coin {n}" for n in range(59, -1, -1)]


def test_an_unchanged_list_is_not_sent_again(client):
    add_many(2)
    poll = HTMX | json.loads(re.search("hx-headers='({\"X-Shown[^']*)'", client.get("/").text)[1])
    assert client.get("/", headers=poll).status_code == 204
    add_token("Coin 9")
    assert numbers(client.get("/", headers=poll).text) == [9, 1, 0]


def test_a_page_of_the_list_reads_tokens_twice(client):
    add_many(60)
    with no_collection_scan() as commands:
        client.get("/")
    assert sum(next(iter(command.values())) == "tokens" for command in commands) == 2
