from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from socialgraph.alerts import digest
from socialgraph.mongo import now
from tests.support.alerting import FEED, SEEDING, alerts, listing, titles
from tests.support.graphs import day
from tests.support.queries import no_collection_scan

pytestmark = pytest.mark.usefixtures("db")


def run_after(days):
    with time_machine.travel(now() + timedelta(days=days)):
        digest.send_if_due()


@pytest.mark.parametrize(
    ("at", "due"),
    [((1, 10, 13, 59), (1, 9, 14)), ((1, 10, 14, 0), (1, 10, 14)), ((3, 14, 13, 0), (3, 14, 13))],
)
def test_it_is_due_at_nine_in_the_configured_zone(settings, at, due):
    settings.TIME_ZONE = "America/New_York"
    assert digest.last_due(datetime(2027, *at, tzinfo=UTC)) == datetime(2027, *due, tzinfo=UTC)


def test_it_is_led_by_tokens_that_reuse_an_account_and_leaves_out_seedings_and_added_tokens():
    listing("Old", origin=SEEDING, launched_at=day(1))
    listing("Mine", handle="mine")
    listing("Own", origin=FEED, handle="own")
    listing("Copy", origin=FEED)
    with no_collection_scan(allow=["alert_destinations"]):
        run_after(1)
    [alert] = alerts()
    assert alert["title"] == "2 tokens discovered, 1 with an earlier token's account"
    assert alert["body"] == "Copy (COPY) reuses @acme\nOwn (OWN)"


def test_missed_days_are_made_up_once_and_an_empty_day_has_none():
    run_after(0)
    listing("One", origin=FEED)
    run_after(0)
    assert titles() == []
    for days in (3, 3, 4):
        run_after(days)
    assert titles() == ["1 token discovered, 0 with an earlier token's account"]


def test_its_length_is_bounded(monkeypatch):
    monkeypatch.setattr(digest, "AT_ONCE", 7)
    listing(*map(str, range(40)), origin=FEED)
    run_after(1)
    assert titles()[0].startswith("40 tokens")
    assert len(alerts()[0]["body"].splitlines()) == digest.SHOWN
