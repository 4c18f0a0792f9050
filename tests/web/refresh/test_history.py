from datetime import timedelta

import pytest

from generators.contract.graph import Bundle, chain
from generators.contract.results import NoGraph
from generators.transport.meter import Meter
from socialgraph.mongo import now
from socialgraph.refresh import history, writer
from socialgraph.refresh.reading import Reading
from socialgraph.refresh.summary import Summary
from tests.support.graphs import account, add_token, resolve
from tests.support.queries import no_collection_scan
from tests.support.refreshing import only

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def object_id(db):
    """An account with twelve days of readings, a suspension among them."""
    start = now() - timedelta(days=13)
    add_token(urls=["https://x.com/acme"])
    resolve("https://x.com/acme", chain(Bundle(creator=account("11", "acme", bio=MARKUP))), at=start)
    for n in range(1, 13):
        metrics = {"followers": 1500 + 40 * n * n, "following": 12, "posts": None if n == 4 else n // 3}
        fields = {"bio": f"Day {n}", "name": f"Acme {n}", "outbound_urls": [f"https://example.com/{n // 12}"]}
        answer = (
            NoGraph("suspended", "account_suspended") if n == 10 else account("11", metrics=metrics, **fields)
        )
        stored, at = only("account") | {"object": "account"}, start + timedelta(days=n)
        writer.store([Reading(stored, answer, at, Meter(), "test", "test")], Summary())
    return only("account")["_id"]


@pytest.mark.parametrize(
    ("part", "collection"), [("metrics", "metric_series"), ("changes", "object_changes")]
)
def test_a_history_downloads_whole(db, client_as, operator, object_id, part, collection):
    reply = client_as(operator).get(f"/history/{object_id}/{part}/?download=jsonl")
    assert len(reply.getvalue().splitlines()) == db[collection].count_documents({}) > 10


def test_a_long_series_is_thinned_and_keeps_both_ends(db):
    at = now()
    db.metric_series.insert_many(
        {"object_id": 1, "at": at + timedelta(hours=n), "metrics": {"likes": n}} for n in range(3000)
    )
    likes = history.series(history.points(1))["likes"]
    assert (len(likes), likes[0], likes[-1], sorted(likes)) == (history.MOST_POINTS, 0, 2999, likes)


def test_a_missing_number_is_a_gap_and_not_zero(object_id):
    assert history.series(history.points(object_id))["posts"][:6] == [None, 0, 0, 1, None, 1]


@pytest.mark.parametrize("part", ["metrics", "changes"])
def test_each_part_needs_sign_in_and_uses_indexes(client, client_as, operator, object_id, part):
    address, signed_in = f"/history/{object_id}/{part}/", client_as(operator)
    assert client.get(address).status_code == 302
    with no_collection_scan():
        assert signed_in.get(address).status_code == 200


def test_a_bad_cursor_is_refused(client_as, operator, object_id):
    assert client_as(operator).get(f"/history/{object_id}/changes/?after=nonsense").status_code == 400


def test_the_object_page_charts_its_numbers_and_lists_its_changes(page_as, operator, object_id):
    page = page_as(operator)
    page.goto(f"/accounts/{object_id}/")
    page.locator(".metric-chart canvas").nth(2).wait_for()
    page.get_by_text("Show as a table").click()
    assert page.locator(".metric-table tbody tr").count() == 12
    assert "+7,250 since" in page.locator(".metric-chart").first.inner_text()
    page.get_by_role("button", name="Show earlier changes").click()
    page.locator(".object-change", has_text=MARKUP).wait_for()
    assert page.locator(".object-change", has_text="Suspended").count() == 2


def test_a_part_that_fails_to_load_can_be_tried_again(page_as, operator, object_id, browser_problems):
    page = page_as(operator)
    page.route("**/history/*/metrics/", lambda route: route.fulfill(status=500), times=1)
    page.goto(f"/accounts/{object_id}/")
    page.get_by_role("region", name="Numbers over time").get_by_role("button", name="Try again").click()
    page.locator(".metric-chart canvas").first.wait_for()
    assert all("500" in problem for problem in browser_problems)
    browser_problems.clear()
