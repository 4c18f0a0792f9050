import asyncio
import json
import threading
import time
from dataclasses import replace
from datetime import timedelta

import pytest
from bson import ObjectId
from pymongo.errors import ConnectionFailure, OperationFailure

from generators.contract.graph import Bundle, chain
from generators.transport.meter import Meter
from generators.transport.provider import Provider
from generators.x.generator import GENERATOR as X
from socialgraph import flags, mongo
from socialgraph.collection import budget, heartbeat, queue, storing
from socialgraph.collection.collector import Collector
from socialgraph.collection.recollecting import Selection, recollect
from socialgraph.demo.simulator.faults import FAULTS
from socialgraph.demo.simulator.messages import json as json_answer
from socialgraph.demo.simulator.world import Person
from socialgraph.intake.store import add_tokens
from socialgraph.management.commands.work import PRIORITIES_OF
from socialgraph.mongo import now
from tests.support.command_line import wait_for
from tests.support.graphs import (
    PERSON,
    account,
    add_token,
    collect,
    leased_outcome,
    new_token,
    resolve,
    token,
)
from tests.support.simulator import look_up

ACME = "https://x.com/acme"
TICK = timedelta(seconds=1)


@pytest.fixture
def acme(db, upstream):
    return upstream.world.add(Person(platform="x", id=11, handle="acme", name="Acme"))


def only_url(token_id):
    (url,) = token(token_id)["social_urls"]
    return url


def let_time_pass(db, length):
    """Bring every scheduled retry nearer."""
    for stored in db.tokens.find():
        for url in stored["social_urls"]:
            if "next_attempt_at" in url:
                url["next_attempt_at"] -= length
        db.tokens.replace_one({"_id": stored["_id"]}, stored)
    for item in db.work_items.find({"due_at": {"$exists": True}}):
        item |= {"due_at": item["due_at"] - length, "retries": [at - length for at in item["retries"]]}
        db.work_items.replace_one({"_id": item["_id"]}, item)


def many_profiles(upstream, count, platform="x", start="https://x.com/"):
    for n in range(count):
        upstream.world.add(Person(platform=platform, id=1000 + n, handle=f"acme{n}"))
    add_tokens([new_token(urls=[f"{start}acme{n}"]) for n in range(count)], PERSON)


def statuses(db):
    return sorted(url["status"] for stored in db.tokens.find() for url in stored["social_urls"])


def test_many_tokens_that_list_one_target_cost_one_look_up(db, upstream, acme):
    add_tokens([new_token(urls=[f"{ACME}?s={n}"]) for n in range(30)], PERSON)
    summary = collect(upstream.config())
    assert (summary.statuses, len(upstream.requests)) == ({"ok": 30}, 1)
    assert db.accounts.find_one()["token_count"] == 30


def test_a_recent_look_up_is_reused_by_a_later_run_but_an_old_one_is_not(upstream, acme):
    for seconds, requests in ((600, 1), (600, 1), (0, 2)):
        token_id = add_token(urls=[ACME])
        collect(upstream.config(reuse_seconds=seconds))
        assert (only_url(token_id)["status"], len(upstream.requests)) == ("ok", requests)


def test_a_recollection_reuses_nothing(upstream, acme):
    add_token(urls=[ACME])
    collect(upstream.config())
    recollect(Selection(), "test")
    collect(upstream.config())
    assert len(upstream.requests) == 2


def test_a_short_link_ends_at_the_same_object_and_keeps_its_entry_url(db, upstream, acme):
    upstream.world.short_links["https://t.co/AbC123"] = ACME
    token_id = add_token(urls=["https://t.co/AbC123", ACME])
    collect(upstream.config())
    short, long = token(token_id)["social_urls"]
    assert (short["status"], short["leads_to"], short["root_id"]) == ("ok", ACME, long["root_id"])
    assert sorted(db.token_links.distinct("entry_url")) == ["https://t.co/AbC123", ACME]
    assert (short["attempts"], len(upstream.requests)) == (1, 2)


def test_fetch_failure_does_not_burn_url(db, upstream, acme):
    token_id = add_token(urls=[ACME])
    upstream.fault = FAULTS["503"]
    collect(upstream.config())
    assert (only_url(token_id)["status"], only_url(token_id)["cause"]) == (
        "error",
        "upstream_unavailable:http_503",
    )
    upstream.fault = None
    let_time_pass(db, timedelta(minutes=6))
    collect(upstream.config())
    assert only_url(token_id)["status"] == "ok"
    assert [(each["status"], each["calls"]) for each in db.attempts.find()] == [("error", 4), ("ok", 1)]


def test_reasoned_rejection_is_recorded_and_rests(db, upstream, acme):
    upstream.world.add(replace(acme, state="suspended"))
    token_id = add_token(urls=[ACME])
    collect(upstream.config())
    let_time_pass(db, timedelta(days=7))
    collect(upstream.config())
    (attempt,) = db.attempts.find()
    assert (attempt["status"], attempt["asked_by"]) == ("suspended", PERSON.name)
    assert only_url(token_id)["cause"] == attempt["cause"]
    assert only_url(token_id)["next_attempt_at"] > now()


def test_our_own_failure_does_not_burn_url(db, upstream, acme, monkeypatch):
    token_id = add_token(urls=[ACME])
    with monkeypatch.context() as patch:
        patch.setattr(X, "generate", lambda *_: 1 / 0)
        collect(upstream.config())
    assert (only_url(token_id)["status"], only_url(token_id)["cause"]) == ("error", "crash")
    let_time_pass(db, timedelta(minutes=6))
    collect(upstream.config())
    assert only_url(token_id)["status"] == "ok"


def test_a_missing_account_is_tried_three_more_times_within_a_day_and_then_rests(db, upstream, acme):
    upstream.world.add(replace(acme, state="gone"))
    token_id = add_token(urls=[ACME])
    for wait in (1 / 3, 3, 20, 1000):
        collect(upstream.config())
        let_time_pass(db, timedelta(hours=wait))
    collect(upstream.config())
    url = only_url(token_id)
    assert (url["status"], url["attempts"], url.get("next_attempt_at")) == ("not_found", 4, None)


def test_an_outage_pauses_its_provider_alone_and_a_recollection_probes_it(db, upstream):
    many_profiles(upstream, 260)
    upstream.world.add(Person(platform="github", id=5, handle="acme"))
    elsewhere = add_token(urls=["https://github.com/acme"])
    upstream.fault = lambda request, right: (
        FAULTS["503"](request, right) if "twitter" in request.host else right
    )
    collect(upstream.config())
    assert only_url(elsewhere)["status"] == "ok"
    assert set(statuses(db)) == {"error", "pending", "ok"}
    upstream.fault, upstream.requests = None, []
    collect(upstream.config())
    assert not upstream.requests
    recollect(Selection(statuses=["error"]), "test")
    collect(upstream.config())
    assert statuses(db) == ["ok"] * 261


def test_a_platform_paused_by_staff_waits(upstream, acme):
    token_id = add_token(urls=[ACME])
    flags.switch(flags.platform_paused("x"), True, "test")
    collect(upstream.config())
    assert (only_url(token_id)["status"], upstream.requests) == ("pending", [])


def test_the_budget_holds_across_runs_and_the_rest_is_skipped(db, upstream):
    budget.set_budget("scrapecreators", 0.01)
    many_profiles(upstream, 12, "tiktok", "https://www.tiktok.com/@")
    collect(upstream.full_config())
    add_token(urls=["https://www.tiktok.com/@another"])
    collect(upstream.full_config())
    assert len(upstream.requests) == 5
    assert statuses(db) == ["ok"] * 5 + ["skipped_paid"] * 8


def test_calls_reserved_together_get_what_is_left_of_the_budget(db):
    provider = Provider(name="paid", origin=None, pace="1/second", credit_price=0.01)
    assert budget.reserve_each(provider, [2, 3], 0.1) == [True, True]
    assert budget.reserve_each(provider, [3, 3, 2], 0.1) == [True, False, True]
    assert db.provider_days.find_one()["credits"] == 10


def test_after_exhausted_credit_the_waiting_urls_are_skipped(db, upstream):
    many_profiles(upstream, 100, "tiktok", "https://www.tiktok.com/@")
    upstream.fault = lambda *_: json_answer({"success": False, "message": "out of credits"}, 402)
    collect(upstream.full_config())
    assert len(upstream.requests) == statuses(db).count("error") <= 32
    assert set(statuses(db)) == {"error", "skipped_paid"}


def test_two_collectors_share_the_work_and_double_nothing(db, upstream):
    many_profiles(upstream, 450)

    async def both():
        await asyncio.gather(*(Collector(upstream.config()).run(until_idle=True) for _ in range(2)))

    asyncio.run(both())
    assert (db.token_links.count_documents({}), len(upstream.requests)) == (450, 450)


@pytest.mark.parametrize("failure", [ConnectionFailure("gone"), OperationFailure("No keys found", 211)])
def test_results_wait_for_a_database_that_is_away(upstream, acme, monkeypatch, failure):
    failures = [failure]

    def flaky(work):
        if failures:
            raise failures.pop()
        return mongo.in_transaction(work)

    monkeypatch.setattr(storing, "in_transaction", flaky)
    token_id = add_token(urls=[ACME])
    collect(upstream.config())
    assert (only_url(token_id)["status"], len(upstream.requests)) == ("ok", 1)


def test_each_part_takes_only_its_own_work(db, upstream):
    for name, urgent in (("new", True), ("old", False)):
        add_tokens([new_token(name, [f"https://x.com/{name}"])], PERSON, urgent=urgent)

    async def looked_up_by(part):
        before = db.attempts.distinct("target")
        running = asyncio.create_task(Collector(upstream.config(), PRIORITIES_OF[part]).run(until_idle=False))
        await asyncio.to_thread(wait_for, lambda: db.attempts.count_documents({}) > len(before))
        await asyncio.sleep(0.5)
        running.cancel()
        return {*db.attempts.distinct("target")} - {*before}

    assert asyncio.run(looked_up_by("backlog")) == {"x_profile:old"}
    add_tokens([new_token("older", ["https://x.com/older"])], PERSON, urgent=False)
    assert asyncio.run(looked_up_by("news")) == {"x_profile:new"}


def test_stopping_in_the_middle_of_a_claim_leaves_no_lease(db, upstream, monkeypatch):
    add_token(urls=[ACME])
    claiming, claim = threading.Event(), queue.claim

    def slow(*args):
        claiming.set()
        time.sleep(0.05)
        return claim(*args)

    async def stopped():
        running = asyncio.create_task(Collector(upstream.config()).run(until_idle=False))
        await asyncio.to_thread(claiming.wait)
        running.cancel()
        await asyncio.wait([running])

    monkeypatch.setattr(queue, "claim", slow)
    asyncio.run(stopped())
    assert db.work_items.distinct("owner") == []


def test_only_the_leases_of_unknown_collectors_are_released(db):
    add_token(urls=[ACME, f"{ACME}2"])
    known = ObjectId()
    heartbeat.beat(known)
    for owner in (known, ObjectId()):
        queue.claim(owner, ["x_profile"], 1, PRIORITIES_OF["all"])
    heartbeat.release_orphans()
    assert db.work_items.distinct("owner") == [known]


def test_an_answer_from_one_collectors_cache_undoes_no_rename_that_another_saw(db, upstream, acme):
    async def looked_up(processor):
        meter = Meter()
        return await look_up(processor, ACME, meter), meter

    async def twice(processor):
        await looked_up(processor)
        return await looked_up(processor)

    result, meter = upstream.run(twice)
    add_token(urls=[ACME, f"{ACME}_new"])
    resolve(f"{ACME}_new", chain(Bundle(creator=account(str(acme.id), "acme_new"))), at=now() + TICK)
    owner = ObjectId()
    cached = replace(leased_outcome(owner, ACME, result, at=now() + 2 * TICK), meter=meter)
    storing.Store(owner, storing.Summary())([cached])
    assert [each["key"] for each in db.accounts.find_one()["handles"]] == ["acme_new"]


def test_pace_is_kept_through_the_database(db, upstream, acme):
    token_id = add_token(urls=[ACME])
    collect(upstream.config(pacing=True))
    assert only_url(token_id)["status"] == "ok"
    assert db.rate_windows.count_documents({}) == 1


def test_a_killed_collector_loses_and_doubles_nothing(db, upstream, cli):
    many_profiles(upstream, 700)
    upstream.latency = 0.2
    killed = cli.start("collect", env=upstream.environment())
    wait_for(lambda: db.token_links.find_one())
    killed.kill()
    killed.wait()
    assert "pending" in statuses(db)
    upstream.latency = 0
    report = json.loads(cli("collect", "--json", env=upstream.environment()).stdout)
    assert report["judged"] == report["urls"] > 0
    assert statuses(db) == ["ok"] * 700
    assert (db.token_links.count_documents({}), db.accounts.count_documents({})) == (700, 700)


def test_the_running_app_picks_up_a_new_token_and_stops_cleanly(db, upstream, acme, cli):
    worker = cli.start("work", env=upstream.environment())
    wait_for(lambda: db.collectors.find_one())
    token_id = add_token(urls=[ACME])
    wait_for(lambda: only_url(token_id)["status"] == "ok")
    worker.terminate()
    worker.wait(20)
    assert db.collectors.find_one() is None
