from dataclasses import replace
from datetime import timedelta

import pytest
from bson import ObjectId

from generators.contract.graph import Bundle, chain
from socialgraph import changes
from socialgraph.alerts import follower, listers, watching
from socialgraph.intake.listing import Origin
from socialgraph.intake.store import FEW, add_tokens
from socialgraph.mongo import now
from tests.support.alerting import FEED, SEEDING, alerts, listing, titles
from tests.support.graphs import account, add_token, new_token, resolve, token
from tests.support.queries import no_collection_scan, recorded

pytestmark = pytest.mark.usefixtures("db")
USER = ObjectId()
FILE = Origin("file:big.csv")
CROWD = [f"Old {n}" for n in range(FEW + 1)]


def test_a_new_token_that_lists_a_watched_tokens_account_alerts():
    listing("Real")
    [copy] = listing("Copy", origin=FEED)
    assert titles() == ["Copy (COPY) lists @acme, as does the watched Real (REAL)"]
    assert (alerts()[0]["token_id"], alerts()[0]["idempotency_key"]) == (copy, None)


def test_a_feeds_run_that_began_before_the_watched_token_came_still_alerts():
    run = replace(FEED, seen_at=now() - timedelta(minutes=20))
    listing("Real")
    listing("Copy", origin=run)
    assert len(titles()) == 1


def test_discovered_tokens_do_not_alert_about_each_other():
    listing("One", origin=FEED)
    listing("Two", origin=FEED)
    assert titles() == []


def test_a_watched_account_alerts_once_though_a_watched_token_lists_it_too(db):
    listing("Real")
    watching.watch(USER, "account", db.accounts.find_one()["_id"])
    listing("Copy", origin=FEED)
    assert titles() == ["Copy (COPY) lists the watched account @acme"]


def test_a_token_that_shares_two_objects_is_one_alert():
    for name, origin in (("Real", FILE), ("Copy", FEED)):
        add_token(name, ["https://x.com/a", "https://x.com/b"], origin=origin)
        for handle in "ab":
            resolve(f"https://x.com/{handle}", chain(Bundle(creator=account(handle))))
    assert len(titles()) == 1


def test_a_seeding_never_alerts_even_when_collected_after_another_feed_lists_it():
    listing("Real")
    add_token("Old", ["https://x.com/acme"], origin=SEEDING, address="0x1")
    changes.catch_up_all()
    listing("Old", origin=FEED, address="0x1")
    assert titles() == []


def test_a_bulk_import_and_its_short_tail_are_history():
    listing("Real")
    listing(*CROWD, origin=FILE)
    listing("Tail", origin=FILE)
    assert titles() == []


def test_a_short_file_alerts_about_earlier_tokens_and_not_about_its_own():
    listing("One", "Two", origin=Origin("file:a.csv"))
    assert titles() == []
    listing("Three", origin=Origin("file:b.csv"))
    assert len(titles()) == 1


def test_an_object_of_many_watched_tokens_is_one_alert():
    listing(*CROWD, origin=FILE)
    listing("Copy", origin=FEED)
    assert [each["body"] for each in alerts()] == ["This account is listed by 102 tokens."]


def test_a_bulk_import_costs_no_read_of_tokens_ties_or_objects(db):
    listing(*CROWD, origin=FILE, follow=False)
    with recorded() as commands:
        changes.catch_up("alerts")
    read = {next(iter(command.values())) for command in commands}
    assert read == {"changes", "locks", "alert_batches", "alert_arrivals", "alert_listers"}


def test_a_crowd_of_discovered_tokens_is_walked_once_and_without_a_scan():
    listing(*CROWD, origin=SEEDING)
    listing("One", origin=FEED)
    listing("Two", origin=FEED, follow=False)
    with no_collection_scan() as commands:
        changes.catch_up("alerts")
    assert not [c for c in commands if c.get("find") == "ties" and "object_id" in c["filter"]]


@pytest.mark.parametrize("how", ["watched", "added", "imported"])
def test_a_crowded_object_alerts_once_one_of_its_tokens_is_watched(how):
    old = listing(*CROWD[: listers.CROWD + 1], origin=SEEDING)[-1]
    listing("Quiet", origin=FEED)
    if how == "watched":
        watching.watch(USER, "token", old)
    elif how == "added":
        add_token(address=token(old)["address"])
    else:
        listing(*CROWD, origin=FILE)
    listing("Copy", origin=FEED)
    assert [title.split()[0] for title in titles()] == ["Copy"]


def test_a_crowded_object_is_quiet_again_after_unwatching():
    old = listing(*CROWD[: listers.CROWD + 1], origin=SEEDING)[0]
    watching.watch(USER, "token", old)
    listing("Copy", origin=FEED)
    watching.unwatch(USER, old)
    listing("Quiet", origin=FEED)
    assert len(titles()) == 1


@pytest.mark.parametrize("step", [1, -1])
def test_changes_read_twice_and_in_either_order_alert_once(db, step):
    [real] = listing("Real")
    add_tokens([new_token("Real", ["not a url"], address=token(real)["address"])], FEED)
    listing("Copy", origin=FEED, follow=False)
    for change in list(db.changes.find().sort("_id", step)) * 2:
        follower.follow([change])
    assert sorted(each["kind"] for each in alerts()) == ["lists_object", "urls_changed"]
