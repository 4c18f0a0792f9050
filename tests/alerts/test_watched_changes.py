from dataclasses import replace
from datetime import timedelta

import pytest
from bson import ObjectId

from generators.contract.graph import Bundle, chain
from socialgraph import changes
from socialgraph.alerts import watching
from socialgraph.collection.recollecting import Selection, recollect
from socialgraph.demo.simulator.world import Person
from socialgraph.mongo import in_transaction, now
from socialgraph.refresh import retention
from socialgraph.refresh.edits import Edits
from tests.support.alerting import FEED, SEEDING, alerts, listing, titles
from tests.support.graphs import PERSON, account, add_token, collect, resolve
from tests.support.refreshing import only, refresh

pytestmark = pytest.mark.usefixtures("db")


def collected(upstream, origin=PERSON):
    person = upstream.world.add(Person(platform="x", id=11, handle="acme", name="Acme"))
    add_token(urls=["https://x.com/acme"], origin=origin)
    collect(upstream.config())
    return person


def look_again(upstream):
    refresh(upstream.config())
    changes.catch_up_all()


def test_a_watched_tokens_added_and_dropped_urls_alert():
    watching.watch(ObjectId(), "token", add_token(urls=["https://t.me/old"], origin=FEED, address="0x1"))
    add_token(urls=["https://t.me/new"], origin=FEED, address="0x1")
    changes.catch_up_all()
    [alert] = alerts()
    assert (
        alert["body"] == "Added: https://t.me/new\nNo longer listed: https://t.me/old\nFrom the feed pumpfun"
    )


@pytest.mark.parametrize(("first", "second"), [(FEED, FEED), (PERSON, SEEDING)])
def test_a_discovered_tokens_or_a_seedings_urls_do_not_alert(first, second):
    add_token(origin=first, address="0x1")
    add_token(urls=["https://t.me/new"], origin=second, address="0x1")
    changes.catch_up_all()
    assert titles() == []


def test_a_url_that_leads_elsewhere_is_one_alert_for_all_its_tokens():
    listing("Real", "Real")
    recollect(Selection(), "test")
    resolve("https://x.com/acme", chain(Bundle(creator=account("stranger", "acme"))))
    assert titles() == ["A URL of Real (REAL) now leads to something else"]


def test_a_rename_alerts_once(upstream):
    upstream.world.add(replace(collected(upstream), handle="acme2"))
    look_again(upstream)
    look_again(upstream)
    assert titles() == ["@acme was renamed to @acme2"]


@pytest.mark.parametrize(("state", "word"), [("suspended", "suspended"), ("gone", "deleted")])
def test_going_alerts_and_coming_back_does_not(upstream, state, word):
    person = collected(upstream)
    for person.state in (state, "live"):
        look_again(upstream)
    assert titles() == [f"@acme was {word}"]


@pytest.mark.parametrize("watched", [True, False])
def test_a_discovered_tokens_account_alerts_only_if_watched(upstream, watched):
    collected(upstream, FEED).state = "suspended"
    if watched:
        watching.watch(ObjectId(), "account", only("account")["_id"])
    look_again(upstream)
    assert len(titles()) == watched


def test_an_erasure_and_the_refill_after_it_are_no_rename(upstream):
    collected(upstream)

    def erase(session):
        edits = Edits(session, [only("account") | {"object": "account"}])
        retention.erase(edits, list(edits.stored.values()), now() + timedelta(days=1))
        edits.write()

    in_transaction(erase)
    assert only("account")["handle"] is None
    look_again(upstream)
    assert (only("account")["handle"], titles()) == ("acme", [])
