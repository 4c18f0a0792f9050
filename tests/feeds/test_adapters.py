import time
from dataclasses import replace

import pytest

from socialgraph.demo.simulator.messages import Response, json
from socialgraph.demo.simulator.providers.feeds.market import launch
from socialgraph.feeds import sources
from socialgraph.feeds.feed import BadSource
from socialgraph.feeds.registry import FEEDS

MANY = [launch(n) for n in range(2000, 800, -1)]
LATER = {"x-ratelimit-reset": str(int(time.time()) + 86_400)}


@pytest.mark.parametrize(
    ("feed", "answer", "cause"),
    [
        ("dexscreener", json({}, 429), "rate_limited"),
        ("geckoterminal", json({"errors": [{"status": "400"}]}, 400), "upstream_unavailable:http_400"),
        ("jupiter", json({"code": 429}, 429, LATER), "rate_limited"),
        ("jupiter", json({}, 401), "credential_rejected"),
        ("jupiter", json({}, 403), "credential_rejected"),
        ("jupiter", json([{"mint": "renamed"}]), "upstream_unavailable:changed_shape"),
        ("pumpfun", json({"message": "Cannot GET /coins"}, 404), "upstream_unavailable:http_404"),
        ("pumpfun", json({}, 530), "upstream_unavailable:http_530"),
        ("coingecko", json({"status": {"error_code": 429}}, 429, {"retry-after": "119"}), "rate_limited"),
        ("coingecko", json({"status": {"error_code": 10006}}, 429), "quota_exhausted"),
        ("coingecko", json({"error_code": 10010, "status": {}}, 400), "credential_rejected"),
    ],
)
def test_each_error_has_its_cause(run, upstream, feed, answer, cause):
    upstream.fault = lambda _request, _right: answer
    assert run(feed)["cause"] == cause


def test_a_bad_entry_costs_only_itself(db, run, upstream):
    odd = {"id": MANY[0].address, "name": "x\0" * 5000, "twitter": {"$ne": 1}, "createdAt": "soon"}
    upstream.fault = lambda _request, _right: json([None, 7, {"id": "0"}, odd])
    result = run("jupiter")
    assert (result["outcome"], result["counts"]["unreadable"]) == ("ok", 3)
    assert db.tokens.find_one()["name"] == "x" * 1000


@pytest.mark.parametrize("feed", FEEDS)
def test_a_name_cut_in_the_middle_of_an_emoji_costs_only_that_emoji(db, run, upstream, feed):
    upstream.fault = lambda _request, right: replace(right, body=right.body.replace(b"HALF", rb"\ud83d"))
    run(feed, [replace(MANY[0], name="Moon HALF"), MANY[1]])
    assert set(db.tokens.distinct("name")) == {"Moon \ufffd", MANY[1].name}


def test_a_list_saved_with_a_byte_order_mark_is_read(run, upstream):
    upstream.fault = lambda _request, right: replace(right, body=b"\xef\xbb\xbf" + right.body)
    assert run("tokenlist", MANY[:2])["counts"]["rows"] == 2


def test_pumpfun_pages_until_a_known_mint(run, upstream):
    run("pumpfun", MANY[100:110])
    upstream.requests.clear()
    run("pumpfun", MANY)
    assert [ask.query["offset"] for ask in upstream.requests if ask.path == "/coins"] == ["0", "70"]


def test_pumpfun_stops_at_its_page_cap(run):
    assert run("pumpfun", MANY)["counts"]["rows"] == 1070


def test_graduates_are_read_past_a_known_mint(run):
    run("pumpfun", MANY[:5], "graduated")
    assert run("pumpfun", MANY[:100], "graduated")["counts"]["rows"] == 100


def test_robots_can_close_the_unofficial_feed(db, run, upstream):
    closed = Response(200, b"User-agent: *\nDisallow: /", {"Content-Type": "text/plain"})
    upstream.fault = lambda ask, right: closed if ask.path == "/robots.txt" else right
    assert (run("pumpfun")["cause"], db.tokens.count_documents({})) == ("target_blocked:robots", 0)


@pytest.fixture
def three_calls_a_day(monkeypatch):
    monkeypatch.setattr(FEEDS["coingecko"], "daily_calls", lambda config: 3)


@pytest.fixture
def a_new_coin_on_the_second_day(db, run, three_calls_a_day):
    run("coingecko", MANY[1:9])
    db.provider_days.delete_many({})
    run("coingecko", MANY[:9])


def test_coingecko_reads_only_its_list_once_the_days_calls_are_spent(run, three_calls_a_day):
    assert [run("coingecko", MANY[1:9])["counts"]["calls"] for _ in range(2)] == [3, 1]


def test_coingecko_reads_the_links_of_new_coins_first(db, a_new_coin_on_the_second_day):
    assert db.feed_listings.find_one({"seeding": False})["links_read"]


def test_the_links_of_a_seeded_coin_are_seeding_however_late_they_are_read(db, a_new_coin_on_the_second_day):
    seeded = db.tokens.find({"address": {"$ne": MANY[0].address}})
    assert {o["seeding"] for t in seeded for url in t["social_urls"] for o in url["origins"]} == {True}


@pytest.mark.parametrize(
    "url", ["http://localhost/list.json", "ftp://lists.example.com/a", "a list", "http://"]
)
def test_a_list_url_that_is_not_public_is_refused(db, url):
    with pytest.raises(BadSource):
        sources.enable("tokenlist", url, "test")
