from datetime import timedelta

import pytest

from generators.contract.graph import Bundle, chain
from socialgraph.demo.simulator.faults import FAULTS
from socialgraph.demo.simulator.world import Person
from socialgraph.intake.listing import Origin
from socialgraph.intake.store import add_tokens
from socialgraph.mongo import now
from socialgraph.refresh.retention import terms_of
from socialgraph.refresh.timing import usual_wait
from tests.support.graphs import PERSON, add_token, collect, new_token, resolve, venue
from tests.support.queries import recorded
from tests.support.refreshing import only, refresh

FEED = Origin("feed:test")


def hours_to_go(kind="account"):
    return round((only(kind)["refresh_due_at"] - now()) / timedelta(hours=1))


@pytest.mark.parametrize(
    ("tokens", "hours"),
    [
        ([(PERSON, 0)], 1),
        ([(FEED, 0)], 6),
        ([(PERSON, 400)], 72),
        ([(FEED, 400)], 720),
        ([(FEED, 400), (PERSON, 3), (FEED, 20)], 6),
    ],
)
def test_watched_and_young_tokens_are_favoured(db, upstream, tokens, hours):
    upstream.world.add(Person(platform="x", id=11, handle="acme"))
    for origin, age in tokens:
        add_token(urls=["https://x.com/acme"], origin=origin, launched_at=now() - timedelta(days=age))
    collect(upstream.config())
    refresh(upstream.config())
    assert hours_to_go() == hours


@pytest.mark.parametrize(("platform", "days"), [("youtube", 20), ("reddit", 2)])
def test_a_platforms_terms_shorten_the_wait(platform, days):
    assert usual_wait([], terms_of(platform), now()) == timedelta(days=days)


@pytest.mark.parametrize(("lasted", "hours"), [(3, 3), (100, 24)])
def test_a_failure_waits_as_long_as_the_trouble_has_lasted(db, upstream, acme, lasted, hours):
    upstream.fault = FAULTS["500"]
    refresh(upstream.config())
    db.accounts.update_one({}, {"$set": {"read_at": now() - timedelta(days=9)}})
    db.attempts.update_many({"status": "error"}, {"$set": {"at": now() - timedelta(hours=lasted)}})
    refresh(upstream.config())
    assert hours_to_go() == hours


def test_a_server_with_no_lasting_invite_rests_and_is_no_failure(db, upstream):
    add_token(urls=["https://discord.gg/abc123"])
    resolve("https://discord.gg/abc123", chain(Bundle(venue=venue("5", "discord", subtype="server"))))
    assert refresh(upstream.config()).statuses == {"unsupported": 1}
    assert (hours_to_go("venue"), only("venue")["unavailable"], upstream.requests) == (720, None, [])
    assert db.attempts.count_documents({"status": "error"}) == 0


def test_an_object_with_many_tokens_is_timed_from_a_few(db, upstream, acme):
    add_tokens([new_token(urls=["https://x.com/acme"]) for _ in range(500)], PERSON)
    collect(upstream.config())
    with recorded() as commands:
        refresh(upstream.config())
    (join,) = (
        {"aggregate": "accounts", "pipeline": c["pipeline"], "cursor": {}}
        for c in commands
        if "$lookup" in str(c)
    )
    stages = db.command("explain", join, verbosity="executionStats")["stages"]
    assert 0 < sum(stage.get("totalKeysExamined", 0) for stage in stages) < 50
