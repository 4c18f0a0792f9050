import re

import pytest
from bson import ObjectId

from generators.contract.graph import Bundle, chain
from generators.contract.results import NoGraph
from socialgraph.collection.recollecting import Selection, recollect
from socialgraph.intake.listing import Origin
from tests.support.graphs import account, add_token, content, day, resolve
from tests.support.queries import no_collection_scan

PROFILE = "https://x.com/acme"
POST = "https://x.com/acme/status/100"
HTMX = {"HX-Request": "true"}


@pytest.fixture
def client(client_as, operator):
    return client_as(operator)


def read(client, token_id):
    return " ".join(client.get(f"/tokens/{token_id}/").text.split())


def group(html, heading):
    return re.search(f'role="group" aria-label="{heading}">(.*?)</ul>', html)[1]


def look_again(token_id, url, result):
    recollect(Selection([token_id]), "test")
    resolve(url, result)


def test_listed_objects_are_apart_from_quoted_ones(client):
    token_id = add_token(urls=[POST])
    quoting = Bundle(creator=account("1", "acme"), content=content("100"))
    resolve(POST, chain(quoting, Bundle(creator=account("2", "famous"), content=content("99"))))
    html = read(client, token_id)
    assert re.findall("@[a-z]+", group(html, "Listed")) == ["@acme"]
    assert re.findall("@[a-z]+", group(html, "Only quoted")) == ["@famous"]


def test_a_failure_says_its_cause_and_keeps_the_earlier_objects_in_view(client):
    token_id = add_token(urls=[PROFILE])
    resolve(PROFILE, chain(Bundle(creator=account("1", "acme"))))
    look_again(token_id, PROFILE, NoGraph("error", "rate_limited"))
    html = read(client, token_id)
    assert "@acme" in group(html, "Listed")
    for words in (
        "Could not read",
        "asked us to slow down",
        "Next try <time",
        "gave before",
        "Status history",
    ):
        assert words in html


def test_a_url_that_now_gives_another_account_shows_the_change(client):
    token_id = add_token(urls=[PROFILE])
    resolve(PROFILE, chain(Bundle(creator=account("1", "acme"))))
    look_again(token_id, PROFILE, chain(Bundle(creator=account("2", "acme"))))
    html = read(client, token_id)
    assert "changed hands" in html
    assert "Account 2" in group(html, "Listed")
    assert "Account 1" in group(html, "Gave earlier")


def test_a_link_observed_long_after_launch_says_how_long(client):
    token_id = add_token(urls=[PROFILE], launched_at=day(0))
    resolve(PROFILE, chain(Bundle(creator=account("1", "acme"))), at=day(41))
    assert "Observed 41 days after launch" in read(client, token_id)


def test_a_url_that_its_feed_dropped_is_no_longer_listed_there(client):
    feed = Origin("feed:jupiter", complete=True)
    add_token(urls=[PROFILE], origin=feed, address="0x1")
    token_id = add_token(urls=[], origin=feed, address="0x1")
    assert re.search("the feed jupiter.*no longer listed there", read(client, token_id))


def test_a_poll_gets_nothing_until_something_changes_and_then_stops(client):
    token_id = add_token(urls=[PROFILE])
    asks = r'hx-get="([^"]*)" hx-headers=.{"X-Shown": "(\d+)"}. hx-trigger="every'
    poll, state = re.search(asks, read(client, token_id)).groups()
    headers = HTMX | {"X-Shown": state}
    assert client.get(poll, headers=headers).status_code == 204
    resolve(PROFILE, chain(Bundle(creator=account("1", "acme"))))
    fragment = client.get(poll, headers=headers).text
    assert "Collected" in fragment
    assert "every 1s" not in fragment


def test_a_recollecting_url_is_polled(client):
    token_id = add_token(urls=[PROFILE])
    resolve(PROFILE, chain(Bundle(creator=account("1", "acme"))))
    recollect(Selection([token_id]), "test")
    assert "every 1s" in read(client, token_id)


def test_outside_text_stays_text(client):
    token_id = add_token("<img src=x>", ["javascript:<img src=x>", PROFILE])
    resolve(PROFILE, chain(Bundle(creator=account("1", "acme", name="<img src=x>"))))
    html = read(client, token_id)
    assert "<img src=x" not in html
    assert 'href="javascript' not in html


def test_more_urls_cost_no_more_queries(client):
    counts = []
    for keys in (range(1, 3), range(10, 20)):
        token_id = add_token(urls=[f"https://x.com/user{key}" for key in keys])
        for key in keys:
            resolve(f"https://x.com/user{key}", chain(Bundle(creator=account(str(key)))))
        read(client, token_id)
        with no_collection_scan() as commands:
            read(client, token_id)
        counts.append(len(commands))
    assert counts[0] == counts[1]


def test_an_unknown_token_is_not_found(client):
    assert client.get(f"/tokens/{ObjectId()}/").status_code == 404


def test_only_a_token_that_nobody_watches_offers_to_be_watched(client):
    added, found = read(client, add_token()), read(client, add_token(origin=Origin("feed:test")))
    assert "watched, with alerts" in added and ">Add to my watch list<" in added
    assert "nobody watches it" in found and ">Watch<" in found
