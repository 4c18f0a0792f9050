import random

import pytest
import time_machine
from bson import ObjectId

from socialgraph.alerts import watching
from socialgraph.mongo import now
from tests.support.alerting import FEED, listing
from tests.support.graphs import add_token, token

pytestmark = pytest.mark.usefixtures("db")
USERS = [ObjectId(), ObjectId()]


def test_a_discovered_token_is_watched_exactly_while_somebody_watches_it():
    id, chance, watchers = add_token(origin=FEED), random.Random(1), set()
    for _ in range(30):
        user = chance.choice(USERS)
        if chance.random() < 0.45:
            watching.watch(user, "token", id)
            watchers.add(user)
        else:
            watching.unwatch(user, id)
            watchers.discard(user)
        assert token(id)["tracking"] == ("watched" if watchers else "discovered")


def test_a_token_that_a_person_added_stays_watched():
    id = add_token()
    watching.watch(USERS[0], "token", id)
    watching.unwatch(USERS[0], id)
    assert token(id)["tracking"] == "watched"


@pytest.mark.parametrize("urls", [["https://x.com/acme"], []])
def test_a_token_added_while_it_was_watched_stays_watched(urls):
    id = add_token(urls=["https://x.com/acme"], origin=FEED, address="0x1")
    watching.watch(USERS[0], "token", id)
    add_token(urls=urls, address="0x1")
    watching.unwatch(USERS[0], id)
    assert token(id)["tracking"] == "watched"


def test_a_watched_account_is_refreshed_every_hour(db):
    listing("Acme", origin=FEED)
    watching.watch(USERS[0], "account", db.accounts.find_one()["_id"])
    asked = []
    for hours in (0, 1.1, 1.5, 2.2):
        with time_machine.travel(now() + watching.REFRESH_EVERY * hours):
            watching.refresh_accounts()
        asked.append(db.refresh_requests.delete_many({}).deleted_count)
    assert asked == [0, 1, 0, 1]
