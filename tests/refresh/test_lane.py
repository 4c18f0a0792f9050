import json
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from generators.discord.client import DISCORD
from generators.telegram.bot_api import BOT_API
from socialgraph import flags
from socialgraph.collection import budget
from socialgraph.demo.simulator.faults import FAULTS
from socialgraph.demo.simulator.providers.youtube import post_id, url_of
from socialgraph.demo.simulator.world import Person, Post
from socialgraph.intake.store import add_tokens
from socialgraph.mongo import now
from socialgraph.refresh import due, running
from socialgraph.refresh.lane import Run
from socialgraph.refresh.share import BUDGET_LEFT, at_half_pace
from socialgraph.refresh.summary import Summary
from tests.support.command_line import wait_for
from tests.support.graphs import PERSON, collect, new_token
from tests.support.queries import no_collection_scan
from tests.support.refreshing import only, refresh

SMALL = ("provider_states", "flags")


@pytest.fixture
def profiles(db, upstream):
    def collected(count, platform="x", start="https://x.com/"):
        for n in range(count):
            upstream.world.add(Person(platform=platform, id=1000 + n, handle=f"many{n}"))
        add_tokens([new_token(urls=[f"{start}many{n}"]) for n in range(count)], PERSON)
        collect(upstream.full_config())
        upstream.requests.clear()

    return collected


def test_only_what_is_due_is_read(upstream, acme):
    assert (refresh(upstream.config(), everything=False).statuses, upstream.requests) == ({}, [])


def test_the_schedule_serves_a_request_and_records_who_asked(db, upstream, acme):
    ref = {"object": "account", "object_id": only("account")["_id"]}
    assert due.make_due([ref, ref], "person:ann") == 1
    for _ in range(2):
        running.take_turn("x", upstream.config())
    (attempt,) = db.attempts.find({"target": f"account:{ref['object_id']}"})
    assert (attempt["asked_by"], attempt["calls"], len(upstream.requests)) == ("person:ann", 1, 1)


def test_a_request_goes_ahead_of_the_overdue(db, profiles):
    profiles(5)
    due.make_all_due()
    last = db.accounts.find_one(sort=[("_id", -1)])["_id"]
    due.make_due([{"object": "account", "object_id": last}], "person:ann")
    assert due.take("x", now(), 1)[0]["_id"] == last


def test_videos_are_read_fifty_to_a_call_by_indexes_alone(db, upstream):
    videos = [upstream.world.add(Post(platform="youtube", id=post_id(n), author=11)) for n in range(100)]
    add_tokens([new_token(urls=[url_of(video)]) for video in videos], PERSON)
    collect(upstream.full_config())
    upstream.requests.clear()
    with no_collection_scan(SMALL):
        assert refresh(upstream.full_config()).statuses == {"ok": 101}
    assert len(upstream.requests) == 3


def test_two_runs_at_once_read_each_object_once(db, upstream, profiles):
    profiles(60)
    due.make_all_due()
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: refresh(upstream.config(), everything=False), range(2)))
    assert (len(upstream.requests), db.metric_series.count_documents({})) == (60, 120)


def test_a_platform_paused_by_staff_stays_due_and_holds_up_no_other(upstream, acme, profiles):
    profiles(1, "github", "https://github.com/")
    flags.switch(flags.platform_paused("x"), True, "ann")
    summary = refresh(upstream.config())
    assert (summary.statuses, summary.hindered) == ({"ok": 1}, {"x": "paused_by_staff"})
    assert due.count("x", now()) == 1


def test_a_provider_that_is_down_is_not_hammered(db, upstream, profiles):
    profiles(300)
    upstream.fault = FAULTS["503"]
    assert refresh(upstream.config()).hindered == {"x": "upstream_unavailable"}
    assert len(upstream.requests) < 300
    assert db.accounts.count_documents({"unavailable": None}) == 300


def test_half_of_the_budget_is_left_for_collection(db, upstream, profiles):
    profiles(30, "tiktok", "https://www.tiktok.com/@")
    db.provider_days.delete_many({})
    budget.set_budget("scrapecreators", 20.5 * 0.0019)
    summary = refresh(upstream.full_config())
    assert (len(upstream.requests), summary.hindered) == (10, {"tiktok": BUDGET_LEFT})
    assert not budget.is_spent(db.provider_states.find_one(), db.provider_days.find_one())


def test_half_of_a_slow_pace_is_left_for_collection(db, upstream, profiles):
    profiles(40, "github", "https://github.com/")
    summary = refresh(upstream.config(pacing=True))
    assert (len(upstream.requests), summary.hindered) == (30, {"github": "waiting_for_its_pace"})
    assert due.count("github", now()) == 10
    assert db.provider_states.count_documents({"pause": {"$ne": None}}) == 0


@pytest.mark.parametrize("provider", [DISCORD, BOT_API])
def test_half_pace_is_twice_the_interval(provider):
    assert at_half_pace(provider).interval == 2 * provider.interval


def test_a_stopped_run_leaves_its_objects_due(upstream, acme):
    upstream.fault = lambda _, right: replace(right, delay=2)
    due.make_all_due()
    began = time.monotonic()
    running.finish(
        "x", Run(upstream.config(), Summary(), now(), "test", lambda: time.monotonic() > began + 0.2)
    )
    assert due.count("x", now()) == 1


def test_the_command_reports_what_it_found_and_what_it_could_not_read(upstream, acme, profiles, cli):
    profiles(2, "tiktok", "https://www.tiktok.com/@")
    acme.name = "Rugged"
    done = cli("refresh", "--all", "--json", env=upstream.environment())
    report = json.loads(done.stdout)
    assert (done.returncode, report["statuses"], report["changes"]) == (0, {"ok": 1}, {"name": 1})
    assert report["held_back"] == {"tiktok": {"objects": 2, "cause": "paid_off"}}
    assert "Still due on tiktok: 2. Paid calls are" in cli("refresh", env=upstream.environment()).stdout


def test_the_running_app_refreshes_by_itself(upstream, acme, cli):
    acme.state = "suspended"
    due.make_all_due()
    cli.start("work", env=upstream.environment())
    assert wait_for(lambda: only("account")["unavailable"])["status"] == "suspended"
