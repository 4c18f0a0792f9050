import re

from playwright.sync_api import expect

from socialgraph.browse import walking
from tests.support.graphs import add_token, day


def poll(page):
    """Fires the list's timer now."""
    page.evaluate("""() => {
        const poller = document.getElementById("token-poll");
        return htmx.ajax("GET", poller.getAttribute("hx-get"), {source: poller, target: "#token-results"});
    }""")


def test_filters_narrow_the_list_and_the_address_bar_holds_them(page_as, operator):
    add_token("Pepe", ["https://x.com/pepe"])
    add_token("Pepper")
    add_token("Dog", ["https://x.com/dog"])
    page = page_as(operator)
    page.goto("/")
    page.get_by_label("Name, symbol or address").press_sequentially("pep")
    expect(page.locator("tbody bdi")).to_have_count(2)
    page.get_by_label("Platform").select_option("x")
    expect(page).to_have_url(re.compile(r"/\?q=pep&platform=x$"))
    expect(page.locator("tbody bdi")).to_have_text(["Pepe (PEPE)"])
    page.go_back()
    expect(page.locator("tbody bdi")).to_have_count(2)
    expect(page.get_by_label("Platform")).to_have_value("")


def test_the_list_refreshes_itself_while_one_types_but_not_over_a_ticked_box(page_as, operator):
    add_token("First")
    page = page_as(operator)
    page.goto("/")
    page.locator("#search-box").press_sequentially("typing")
    add_token("Second")
    expect(page.locator("tbody bdi")).to_have_count(2, timeout=15_000)
    expect(page.locator("#search-box")).to_be_focused()
    page.get_by_label("Select First").check()
    page.locator("h1").click(position={"x": 1, "y": 1})
    add_token("Third")
    poll(page)
    expect(page.locator("tbody bdi")).to_have_count(2)
    expect(page.get_by_label("Select First")).to_be_checked()


def test_a_rare_combination_fills_in_by_itself(page_as, operator, monkeypatch):
    monkeypatch.setattr(walking, "WINDOW", 2)
    for number in range(6):
        add_token("Other", ["https://x.com/acme"], day(number))
        add_token("Other", [], day(number), chain="ton")
    add_token("Rare", ["https://x.com/acme"], day(-1), chain="ton")
    page = page_as(operator)
    page.goto("/?chain=ton&platform=x")
    expect(page.locator("tbody bdi")).to_have_text(["Rare (RARE)"])


def test_the_search_box_works_by_keyboard(page_as, operator):
    add_token("Pepe")
    wanted = add_token("Pepper", launched_at=day(0))
    page = page_as(operator)
    page.goto("/search/")
    page.keyboard.press("/")
    page.keyboard.type("pep")
    expect(page.get_by_role("option")).to_have_count(3)
    page.keyboard.press("Escape")
    expect(page.locator("#search-box")).to_have_attribute("aria-expanded", "false")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile(f"/tokens/{wanted}/$"))
