"""Three workers and a beat, at the providers' real pace. Tests share them, each with its own URLs."""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.rig.cluster import cluster, wait_until
from benchmarks.rig.corpus import listing, written
from benchmarks.rig.installation import ALL_PROVIDERS, installation
from socialgraph.mongo import now

BUDGET = {"dollars": 0.19, "calls": 100}
numbers = itertools.count(1)


@pytest.fixture(scope="module")
def machines():
    with installation() as scratch, cluster(scratch) as started:
        scratch.environment |= ALL_PROVIDERS
        scratch.environment |= {
            "SOCIALGRAPH_PACING": "on",
            "SOCIALGRAPH_DAILY_BUDGET": str(BUDGET["dollars"]),
        }
        scratch.run("migrate", keep_output=False)
        started.start("beat")
        started.start_workers(3)
        yield started


def add(machines, urls):
    tokens = [token | {"address": f"0x{next(numbers):040x}"} for token in listing([url] for url in urls)]
    machines.scratch.run("import_tokens", written(tokens, machines.scratch.folder))


def collect(machines, urls):
    """Returns the workers that took part. They can be done before the import's process has ended."""
    took_part = set()
    with ThreadPoolExecutor() as beside:
        adding = beside.submit(add, machines, urls)
        wait_until(
            lambda: took_part.update(machines.holding_work()) or (adding.done() and not machines.pending())
        )
        adding.result()
    return took_part


def test_all_workers_collect_a_backlog_within_one_budget(machines):
    machines.scratch.simulator(latency=2)
    took_part = collect(machines, (f"https://www.tiktok.com/@acme{n}" for n in range(150)))
    machines.scratch.simulator(latency=0)
    assert len(took_part) == 3
    assert machines.scratch.simulator()["api.scrapecreators.com"] == BUDGET["calls"]
    assert machines.scratch.database.tokens.count_documents({"social_urls.status": "skipped_paid"}) == 50


def test_workers_keep_one_pace_between_them(machines):
    """Telegram's is a call a second, so a slow machine can only make this pass more easily."""
    assert len(collect(machines, (f"https://t.me/paced{n}" for n in range(6)))) > 1
    attempts = list(machines.scratch.database.attempts.find({"provider": "telegram"}))
    took = now() - min(attempt["at"] for attempt in attempts)
    assert 3 < machines.scratch.simulator()["t.me"] <= took.total_seconds() + 1


def test_workers_refresh_what_is_due_once(machines):
    database = machines.scratch.database
    add(machines, ["https://x.com/refreshed"])
    account = wait_until(lambda: database.accounts.find_one({"handle": "refreshed"}))
    database.accounts.update_one({"_id": account["_id"]}, {"$set": {"refresh_due_at": now()}})
    wait_until(lambda: database.accounts.find_one(account["_id"])["read_at"] > account["read_at"])
    assert database.metric_series.count_documents({"object_id": account["_id"]}) == 2


def test_collection_outlives_the_broker_and_the_schedule_comes_back_with_it(machines):
    machines.valkey.kill()
    machines.valkey.wait()
    collect(machines, ["https://x.com/unbrokered"])
    assert machines.scratch.database.changes.find_one()

    machines.start_broker()
    wait_until(lambda: not machines.scratch.database.changes.find_one())
    wait_until(lambda: len(machines.broker.client_list("pubsub")) == 3)


def test_a_stopped_worker_gives_its_work_back(machines):
    database = machines.scratch.database
    (worker,) = machines.start_workers(1)
    machines.scratch.simulator(latency=10)
    add(machines, (f"https://t.me/held{n}" for n in range(12)))
    wait_until(lambda: worker.pid in machines.holding_work())
    owner = database.collectors.find_one({"pid": worker.pid})["_id"]
    worker.terminate()
    assert worker.wait(60) == 0
    assert not database.work_items.find_one({"owner": owner})
    database.work_items.delete_many({"platform": "telegram"})
    database.tokens.delete_many({"social_urls.status": "pending"})
    machines.scratch.simulator(latency=0)


def test_workers_run_a_feed_once(machines):
    """It is last, because the feed's tokens then keep the workers busy."""
    machines.scratch.run("feeds", "enable", "jupiter")
    machines.scratch.run("flag", "aggregator.collection", "on")
    wait_until(machines.scratch.database.feed_runs.find_one)
    time.sleep(2)  # Two more messages.
    assert machines.scratch.database.feed_runs.count_documents({}) == 1
    assert machines.scratch.database.feed_listings.find_one()
