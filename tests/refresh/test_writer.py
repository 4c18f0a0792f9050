from dataclasses import replace
from datetime import timedelta

import pytest
from pymongo.errors import ConnectionFailure

from generators import router
from generators.transport.meter import Meter
from socialgraph.collection import ledger
from socialgraph.demo.simulator.faults import FAULTS
from socialgraph.demo.simulator.messages import json
from socialgraph.demo.simulator.world import Person, Place
from socialgraph.export.catalogue import exports
from socialgraph.intake.store import add_tokens
from socialgraph.mongo import now
from socialgraph.refresh import due, writer
from socialgraph.refresh.reading import Reading
from socialgraph.refresh.summary import Summary
from tests.support.graphs import PERSON, account, add_token, collect, new_token
from tests.support.refreshing import dated, only, refresh


def reading_of(stored, answer):
    return Reading(stored | {"object": "account"}, answer, now(), Meter(attempted=True), "test", "test")


def test_what_is_replaced_is_kept_with_its_dates(db, upstream, acme):
    before = only("account")
    acme.bio, acme.link = "Gone", "https://acme.example.com/"
    refresh(upstream.config())
    after = only("account")
    assert dated(db) == [("bio", "Soon", "Gone"), ("outbound_urls", [], after["outbound_urls"])]
    assert db.object_changes.count_documents({"last_seen_at": before["read_at"], "at": after["read_at"]}) == 2
    assert (after["bio"], after["read_at"] > before["read_at"]) == ("Gone", True)


def test_a_rename_keeps_one_object_and_never_takes_the_new_holder(db, upstream, acme, noted):
    upstream.world.add(replace(acme, handle="acme2"))
    upstream.world.add(Person(platform="x", id=12, handle="acme", name="Stranger"))
    refresh(upstream.config())
    stored = only("account")
    assert (stored["name"], [held["handle"] for held in stored["handles"]]) == ("Acme", ["acme", "acme2"])
    assert dated(db) == [("handle", "acme", "acme2")]
    assert "handles" in noted[0]


def test_the_newest_point_is_the_latest_metrics(db, upstream, acme):
    acme.followers = 9
    refresh(upstream.config())
    assert [point["metrics"]["followers"] for point in db.metric_series.find().sort("at")] == [5, 9]
    assert only("account")["metrics_latest"]["followers"] == 9


@pytest.mark.parametrize(("state", "status"), [("suspended", "suspended"), ("gone", "not_found")])
def test_going_and_coming_back_are_both_dated(db, upstream, acme, noted, state, status):
    acme.state = state
    refresh(upstream.config())
    gone = only("account")
    refresh(upstream.config())
    assert (gone["unavailable"]["status"], gone["name"]) == (status, "Acme")
    assert only("account")["unavailable"] == gone["unavailable"]
    acme.state = "live"
    refresh(upstream.config())
    assert only("account")["unavailable"] is None
    assert [(field, bool(before), bool(after)) for field, before, after in dated(db)] == [
        ("unavailable", False, True),
        ("unavailable", True, False),
    ]
    assert noted == [["unavailable"], ["unavailable"]]


@pytest.mark.parametrize("fault", ["500", "429", "cut", "login_wall", "changed_shape"])
def test_a_failed_call_changes_nothing_but_when_it_is_due(db, upstream, acme, noted, fault):
    before = only("account")
    upstream.fault = FAULTS[fault]
    assert refresh(upstream.config()).statuses == {"error": 1}
    after = only("account")
    assert timedelta(minutes=4) < after.pop("refresh_due_at") - now() <= timedelta(minutes=5)
    assert after | {"refresh_due_at": before["refresh_due_at"]} == before
    assert (db.metric_series.count_documents({}), noted) == (1, [])
    assert db.attempts.find_one({"target": f"account:{before['_id']}"})["status"] == "error"


def test_nothing_is_news_when_nothing_has_changed_on_any_platform(db, upstream, noted):
    add_tokens([new_token(urls=urls) for urls in router.examples().values()], PERSON)
    collect(upstream.full_config())
    noted.clear()
    summary = refresh(upstream.full_config())
    assert len(db.attempts.distinct("platform", {"asked_by": "test", "status": "ok"})) >= 8
    assert set(summary.statuses) <= {"ok", "unsupported"}
    assert (dated(db), noted) == ([], [])


def test_a_batch_is_stored_whole_or_not_at_all(db, acme, monkeypatch):
    def away(*_):
        raise ConnectionFailure

    before = only("account")
    monkeypatch.setattr(ledger, "record", away)
    with pytest.raises(ConnectionFailure):
        writer.store([reading_of(before, account("11", "other"))], Summary())
    assert (only("account"), dated(db), db.metric_series.count_documents({})) == (before, [], 1)


def test_a_reading_that_cannot_be_stored_fails_alone(db, upstream, acme):
    upstream.world.add(Person(platform="x", id=12, handle="other"))
    add_token(urls=["https://x.com/other"])
    collect(upstream.config())
    due.make_all_due()
    first, second = sorted(due.take("x", now(), 2), key=lambda stored: stored["platform_key"])
    summary, huge = Summary(), account("11", metrics={"followers": 2**70})
    writer.store([reading_of(first, huge), reading_of(second, account("12"))], summary)
    assert summary.statuses == {"ok": 1, "error": 1}
    assert sorted(db.accounts.distinct("name")) == ["Account 12", "Acme"]


def test_a_request_made_during_the_call_still_stands(acme):
    stored = only("account")
    reading = replace(reading_of(stored, account("11")), at=now() - timedelta(milliseconds=1))
    due.make_due([{"object": "account", "object_id": stored["_id"]}], "person:ann")
    writer.store([reading], Summary())
    assert [each["_id"] for each in due.take("x", now(), 5)] == [stored["_id"]]


@pytest.mark.parametrize("found_by_another_token", [False, True])
def test_a_founder_found_late_is_linked_as_in_a_clean_run(db, upstream, found_by_another_token):
    upstream.world.add(Person(platform="x", id=11, handle="acme"))
    upstream.world.add(Place(platform="x", id=77, handle="77", title="Fans", founder=11))
    tokens = [add_token(urls=["https://x.com/i/communities/77"]) for _ in range(2)]
    upstream.fault = lambda request, right: json({}, 503) if "/user/" in request.path else right
    collect(upstream.full_config())
    assert only("venue")["creator_id"] is None
    upstream.fault = None
    if found_by_another_token:
        tokens.append(add_token(urls=["https://x.com/i/communities/77"]))
        collect(replace(upstream.full_config(), reuse_seconds=0))
    refresh(upstream.full_config())
    collect(upstream.full_config())
    assert only("venue")["creator_id"] == only("account")["_id"]
    assert sorted(db.token_links.distinct("token_id", {"object": "account"})) == tokens
    refresh(upstream.full_config())
    assert collect(upstream.full_config()).look_ups == 0


def test_changes_can_be_exported(upstream, acme):
    acme.name = "Rugged"
    refresh(upstream.config())
    (row,) = exports()["object_changes"].rows()
    assert (row["field"], row["before"], row["after"]) == ("name", "Acme", "Rugged")
