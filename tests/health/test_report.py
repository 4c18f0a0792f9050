import time
from datetime import timedelta

import orjson
import pytest
from bson import ObjectId

from socialgraph import health
from socialgraph.collection import heartbeat, ledger
from socialgraph.health import backlog, chores, problems, totals
from socialgraph.models.provider_state import ProviderState
from socialgraph.mongo import now, rows
from tests.support.graphs import add_token
from tests.support.queries import no_collection_scan


@pytest.fixture(autouse=True)
def alive(db):
    heartbeat.beat(ObjectId())


def kinds():
    return [problem["kind"] for problem in health.report()["problems"]]


def results(hours_ago, **statuses):
    entry = {
        "at": now() - timedelta(hours=hours_ago),
        "platform": "x",
        "provider": "fxtwitter",
        "cause": None,
    }
    ledger.tally([entry | {"status": status} for status, count in statuses.items() for _ in range(count)])


@pytest.mark.parametrize(
    ("earlier", "recent", "expected"),
    [
        ({"ok": 50}, {"ok": 15, "not_found": 10}, []),
        ({"ok": 50}, {"error": 25}, ["yields_nothing"]),
        ({"ok": 50}, {"not_found": 25}, ["only_not_found"]),
        ({}, {"not_found": 25}, ["yields_nothing"]),
        ({}, {"not_found": 3}, []),
        ({}, {"skipped_paid": 50}, []),
    ],
)
def test_a_provider_is_judged_by_its_latest_results(earlier, recent, expected):
    results(2, **earlier)
    results(0, **recent)
    assert kinds() == expected


def test_a_silent_collector_is_a_problem(monkeypatch):
    monkeypatch.setattr(heartbeat, "SILENCE", timedelta(0))
    assert kinds() == ["no_collector"]


def test_a_half_set_up_provider_names_the_missing_setting_and_no_key(monkeypatch):
    monkeypatch.setenv("SOCIALGRAPH_REDDIT_CLIENT_ID", "hush-hush")
    report = health.report()
    assert [each["text"] for each in report["problems"]] == ["reddit needs SOCIALGRAPH_REDDIT_CLIENT_SECRET."]
    assert b"hush-hush" not in orjson.dumps(report)


def test_a_paused_provider_shows_in_the_badge():
    pause = {"reason": "upstream_unavailable", "since": time.time(), "until": time.time() + 30}
    rows(ProviderState).insert_one({"_id": "telegram", "pause": pause})
    chores.count_problems()
    assert (kinds(), problems.last_count()) == (["paused"], 1)


def test_the_badge_shows_when_nothing_has_counted_lately(monkeypatch):
    chores.count_problems()
    assert problems.last_count() == 0
    monkeypatch.setattr(problems, "STALE", timedelta(seconds=-1))
    assert problems.last_count() == 1


def test_unsupported_urls_are_counted_by_shape():
    add_token(urls=["https://x.com/i/grok/1", "https://x.com/i/grok/2", "https://x.com/home"])
    totals.renew()
    assert health.report()["totals"]["shapes"][0] == {"shape": "x.com/i/grok/*", "count": 2}


def test_a_long_queue_takes_its_length_from_the_snapshot(monkeypatch):
    monkeypatch.setattr(backlog, "COUNTED_LIVE", 2)
    add_token(urls=[f"https://x.com/acme{number}" for number in range(5)])
    totals.renew()
    queue = health.report()["queue"]
    assert (queue["length"], queue["exact"], queue["oldest_platform"]) == (5, False, "x")


def test_the_report_reads_no_token_and_scans_nothing():
    add_token(urls=["https://x.com/acme"])
    with no_collection_scan(allow=["collectors"]) as commands:
        health.report()
    assert len(commands) <= 10
    assert "tokens" not in [next(iter(command.values())) for command in commands]
