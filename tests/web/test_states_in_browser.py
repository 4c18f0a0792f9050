import pytest
from playwright.sync_api import expect

from socialgraph.browse import walking
from socialgraph.feeds import sources
from socialgraph.recollection import finding
from tests.support.crawling import open_whole
from tests.support.exploring import lister
from tests.support.graphs import add_token, day

WIDER_THAN_ITS_BOX = "boxes => boxes.filter((box) => box.scrollWidth > box.clientWidth).length"


def test_no_column_lies_off_a_phones_screen(db, page_as, staff):
    first, second = (lister("A token with a long name", number, "a_long_handle") for number in range(2))
    sources.enable("dexscreener", "", "test")
    page = page_as(staff)
    page.set_viewport_size({"width": 390, "height": 800})
    for path in (
        *(f"/tokens/{first}/overlap/", f"/accounts/{db.accounts.find_one()['_id']}/"),
        *(f"/compare/?a={first}&b={second}", "/shared/", "/health/urls/", "/feeds/"),
    ):
        open_whole(page, path)
        assert page.eval_on_selector_all(".table-responsive", WIDER_THAN_ITS_BOX) == 0, path


def test_attempts_that_failed_to_load_can_be_tried_again(page_as, operator, browser_problems):
    token_id = lister("Acme", 0, "acme")
    page = page_as(operator)
    page.route("**/attempts/**", lambda route: route.fulfill(status=503), times=1)
    page.goto(f"/tokens/{token_id}/")
    page.get_by_text("Attempts", exact=True).click()
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text("Attempts are kept")).to_be_visible()
    assert all("503" in problem for problem in browser_problems)
    browser_problems.clear()


@pytest.mark.parametrize("path", ["/?chain=base&platform=x", "/health/urls/?cause=not_a_url"])
def test_looking_further_stops_spinning_when_it_fails(page_as, operator, monkeypatch, browser_problems, path):
    monkeypatch.setattr(walking, "WINDOW", 2)
    monkeypatch.setattr(finding, "STRETCHES", (2,))
    add_token("Needle", ["x.com/acme", "soon"], day(0))
    for number in range(1, 4):
        add_token(launched_at=day(number))
        add_token(urls=["x.com/acme"], launched_at=day(number), chain="bsc")
    page = page_as(operator)
    page.route(
        lambda url: "/more/" in url or "after=" in url, lambda route: route.fulfill(status=503), times=1
    )
    page.goto(path)
    expect(page.get_by_text("Looking further")).to_be_hidden()
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("link", name="Needle")).to_be_visible()
    assert all("503" in problem for problem in browser_problems)
    browser_problems.clear()
