import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from socialgraph import flags
from socialgraph.demo.simulator.faults import FAULTS
from socialgraph.demo.simulator.messages import json
from socialgraph.demo.simulator.providers.feeds.market import launch
from socialgraph.feeds import health, history, running, sources
from socialgraph.feeds import run as run_module
from socialgraph.feeds.registry import FEEDS
from socialgraph.intake.listing import NewToken, Origin
from socialgraph.intake.store import add_tokens
from socialgraph.locks import holding
from socialgraph.mongo import now
from tests.support.command_line import wait_for
from tests.support.queries import no_collection_scan

A = replace(launch(1), twitter="https://x.com/one", telegram="", website="")
B = launch(2)
MANY = [launch(n) for n in range(500, 200, -1)]


def dropped(db):
    urls = db.tokens.find_one({"address": A.address})["social_urls"]
    return {url["raw"]: [bool(origin["dropped_at"]) for origin in url["origins"]] for url in urls}


def test_the_flag_off_makes_no_request_and_keeps_what_was_collected(db, run, upstream):
    run("jupiter", [A])
    flags.switch(flags.FEED_COLLECTION, False, "test")
    upstream.requests.clear()
    assert (run("jupiter"), running.run_all(upstream.config()), running.start_due()) == (None, [], [])
    assert (upstream.requests, db.tokens.count_documents({})) == ([], 1)


def test_switching_the_flag_off_stops_a_run_between_pages(run, upstream, monkeypatch):
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    upstream.fault = lambda request, right: (
        (request.path == "/coins" and flags.switch(flags.FEED_COLLECTION, False, "test")) or right
    )
    result = run("pumpfun", MANY)
    assert (result["cause"], result["counts"]["rows"]) == ("switched_off", 70)


def test_a_known_token_is_reused_as_it_is_and_a_new_one_is_discovered(db, run):
    add_tokens([NewToken("solana", A.address, "Mine")], Origin("person:someone"))
    run("jupiter", [A, B])
    assert {t["name"]: t["tracking"] for t in db.tokens.find()} == {"Mine": "watched", B.name: "discovered"}


def test_one_token_from_all_feeds_is_one_token_with_a_listing_from_each(db, run):
    assert {run(feed, [A])["outcome"] for feed in FEEDS} == {"ok"}
    [token] = db.tokens.find()
    assert {o["name"] for url in token["social_urls"] for o in url["origins"]} == {f"feed:{f}" for f in FEEDS}
    assert {url["url"] for url in token["social_urls"]} == {"https://x.com/one"}
    assert db.feed_listings.count_documents({"token_id": token["_id"]}) == 6


@pytest.mark.parametrize("feed", FEEDS)
def test_reading_the_same_rows_again_changes_nothing(db, run, feed):
    run(feed)
    tokens = list(db.tokens.find())
    with no_collection_scan(allow=("provider_states", "flags")):
        counts = run(feed)["counts"]
    assert counts["rows"] and not counts["changed"] and list(db.tokens.find()) == tokens


def test_one_source_raising_leaves_the_other_five_complete(run, upstream, monkeypatch):
    monkeypatch.setattr(FEEDS["jupiter"], "pages", lambda visit: 1 / 0)
    for feed in FEEDS:
        sources.enable(feed, "", "test")
    causes = {source["feed"]: result["cause"] for source, result in running.run_all(upstream.config())}
    assert causes == dict.fromkeys(FEEDS) | {"jupiter": "crash"}


def test_a_changed_listing_adds_and_drops_only_its_own_urls(db, run):
    run("tokenlist", [A])
    run("jupiter", [A])
    assert run("jupiter", [replace(A, twitter="https://x.com/two")])["counts"]["changed"] == 1
    assert dropped(db) == {"https://x.com/one": [False, True], "https://x.com/two": [False]}
    assert db.tokens.find_one()["social_urls"][1]["status"] == "pending"


@pytest.mark.parametrize(
    ("answer", "detail"), [(json({}, 500), "http_500"), (json([{"token": "renamed"}]), "changed_shape")]
)
def test_a_failed_detail_call_drops_nothing(db, run, upstream, answer, detail):
    run("dexscreener", [A])
    upstream.fault = lambda request, right: answer if "/tokens/v1" in request.path else right
    result = run("dexscreener", [replace(A, twitter="")])
    assert (result["outcome"], result["detail_cause"]) == ("ok", f"upstream_unavailable:{detail}")
    assert dropped(db) == {"https://x.com/one": [False]}


def test_only_what_comes_up_to_the_first_successful_run_is_seeding(db, run):
    assert [run("jupiter", rows)["seeding"] for rows in ([], [A], [B, A])] == [True, True, False]
    tokens = db.tokens.find().sort("_id")
    assert [token["social_urls"][0]["origins"][0]["seeding"] for token in tokens] == [True, False]


def test_the_first_run_gets_no_since_and_later_ones_the_last_success(run, monkeypatch):
    given, pages = [], FEEDS["jupiter"].pages
    monkeypatch.setattr(FEEDS["jupiter"], "pages", lambda visit: given.append(visit.since) or pages(visit))
    first, *_ = [run("jupiter", rows) for rows in ([A], [], [A])]
    assert given == [None, first["started_at"], first["started_at"]]


def test_a_full_list_closes_exactly_what_it_lacks_and_deletes_nothing(db, run):
    chance, ever = random.Random(7), set()
    for _ in range(5):
        rows = chance.sample(MANY[:12], 6)
        ever |= set(rows)
        run("tokenlist", rows)
        still_open = db.feed_listings.distinct("dedup_key", {"closed_at": None})
        assert set(still_open) == {f"solana:{row.address}" for row in rows}
        assert db.tokens.count_documents({}) == len(ever)
        assert db.feed_sources.find_one()["counts"]["closed"] == len(ever) - 6


@pytest.mark.parametrize("fault", [None, "500", "cut", "login_wall", "changed_shape"])
def test_an_empty_or_failed_run_closes_nothing(db, run, upstream, fault):
    run("tokenlist", [A])
    upstream.fault = FAULTS.get(fault)
    assert run("tokenlist", [])["outcome"] == ("failed" if fault else "empty")
    assert db.feed_listings.find_one()["closed_at"] is None


def test_polls_that_do_not_overlap_are_a_gap_and_close_nothing(db, run):
    assert [run("jupiter", rows)["gap"] for rows in ([A], [B, A], MANY[:1])] == [False, False, True]
    assert db.feed_listings.count_documents({"closed_at": None}) == 3


def test_three_bad_days_mark_a_source_broken_and_a_good_run_clears_it(run):
    broken = []
    for hours, rows in ((0, []), (71, []), (73, []), (74, [A])):
        with time_machine.travel(now() + timedelta(hours=hours)):
            run("jupiter", rows)
        broken.append(health.broken_sources())
    assert broken == [{}, {}, {"Jupiter": "The feed gave no token"}, {}]


def test_the_time_budget_stops_a_slow_source_and_keeps_what_it_had(db, run, upstream, monkeypatch):
    monkeypatch.setattr(run_module, "TIME_BUDGET", 3)
    upstream.fault = lambda ask, right: replace(right, delay=60) if ask.query.get("offset") == "70" else right
    result = run("pumpfun", MANY)
    assert (result["outcome"], result["cause"]) == ("cut_short", "time_budget_spent")
    assert db.tokens.count_documents({}) == 70


def test_a_source_that_is_running_elsewhere_is_not_run(run, upstream):
    with holding(running.lock_name(sources.enable("jupiter", "", "test")["_id"])):
        assert (run("jupiter"), upstream.requests) == (None, [])


def test_missed_schedules_are_made_up_once(db, run, upstream):
    run("tokenlist", [A])
    db.feed_sources.update_one({}, {"$set": {"next_run_at": now() - timedelta(days=5)}})
    for _ in range(2):
        for thread in running.start_due(upstream.config()):
            thread.join()
    assert db.feed_runs.count_documents({}) == 2


def test_full_lists_run_at_ten_past_midnight_in_the_configured_zone(settings):
    settings.TIME_ZONE = "Asia/Seoul"
    assert history.next_daily(datetime(2027, 1, 1, tzinfo=UTC)) == datetime(2027, 1, 1, 15, 10, tzinfo=UTC)


def test_a_source_without_a_keyword_stores_a_blank_and_exists_once(db):
    for keyword in ("", " ", "https://tokens.uniswap.org/"):
        sources.enable("tokenlist", keyword, "test")
    assert [source["keyword"] for source in db.feed_sources.find()] == [""]


def test_the_commands_switch_a_feed_on_and_collect_it(db, cli, upstream):
    cli("feeds", "enable", "jupiter")
    cli("flag", "aggregator.collection", "on")
    assert "Jupiter: ok, 30 rows" in cli("collect_feeds", env=upstream.environment()).stdout


def test_the_worker_polls_one_source_while_another_hangs(db, cli, upstream):
    upstream.fault = lambda ask, right: replace(right, delay=120) if "uniswap" in ask.host else right
    sources.enable("tokenlist", "", "test")
    jupiter = sources.enable("jupiter", "", "test")
    flags.switch(flags.FEED_COLLECTION, True, "test")
    cli.start("work", env=upstream.environment() | {"SOCIALGRAPH_PACING": "on"})
    wait_for(db.feed_runs.find_one)
    sources.ask_to_run(jupiter["_id"])
    wait_for(lambda: db.feed_runs.count_documents({"outcome": "ok"}) >= 2)
    assert db.feed_runs.distinct("source_id") == [jupiter["_id"]]


def test_all_the_pages_of_a_run_are_one_first_sighting(db, run):
    run("pumpfun", MANY)
    assert db.tokens.count_documents({}) > 70
    assert len(db.tokens.distinct("first_seen_at")) == 1
