from pathlib import Path

import pytest
from playwright.sync_api import expect

from socialgraph.graph.view import MAX_NODES, MAX_PAGES
from tests.support.drawings import (
    POST,
    collect_chain,
    collect_profiles,
    id_of,
    numbered,
    on_canvas,
    piled_up,
    profile,
    tokens,
)

PLACES = "cy.nodes().map(n => [n.id(), n.position()])"


@pytest.fixture
def start(db):
    """A quote chain, an account that eight more tokens list, and a hub. 17 nodes at first."""
    (start,) = tokens(["Acme Dog"], [POST, profile("shared"), profile("famous")], first_day=99)
    tokens(numbered("A token with a very long name ", 8), [profile("shared")])
    tokens(numbered("Fan ", 50), [profile("famous")])
    collect_chain(3)
    collect_profiles("shared", "famous")
    return start


@pytest.fixture
def page(page_as, operator, start):
    page = page_as(operator)
    page.goto(f"/graph/?token={start}")
    expect_nodes(page, 17)
    return page


def expect_nodes(page, count):
    expect(page.locator("#graph-rows tr")).to_have_count(count)
    assert on_canvas(page, "cy.nodes().length") == count


def click_hub(page):
    page.locator("#graph-canvas").click(
        position=on_canvas(page, f"cy.$id('{id_of('famous')}').renderedPosition()")
    )


def saved(page, name):
    with page.expect_download() as download:
        page.get_by_role("group", name="Export").get_by_text(name).click()
    return Path(download.value.path()).read_bytes()


def test_token_and_object_pages_lead_to_their_graphs(page, start):
    for path, label in ((f"/tokens/{start}/", "Acme Dog"), (f"/accounts/{id_of('shared')}/", "@shared")):
        page.goto(path)
        page.get_by_role("link", name="Graph", exact=True).click()
        expect(page.locator("#graph-panel h2")).to_contain_text(label)


def test_the_first_view_is_readable(page):
    assert not piled_up(page)
    assert on_canvas(page, "cy.zoom() * cy.nodes()[0].numericStyle('font-size')") >= 9


def test_no_labels_pile_up_in_the_largest_graph(page):
    tokens(numbered("Crowd ", MAX_NODES), [profile("crowded")])
    collect_profiles("crowded")
    hub = str(id_of("crowded"))
    page.goto(f"/graph/?object=account:{hub}&open={'.'.join([hub] * MAX_PAGES)}")
    expect_nodes(page, MAX_NODES)
    expect(page.locator("#graph-notice")).to_contain_text(f"at most {MAX_NODES} nodes")
    assert not piled_up(page)


def test_a_click_opens_a_hub_and_another_collapses_it(page):
    click_hub(page)
    expect_nodes(page, 37)
    expect(page.locator("#graph-panel")).to_contain_text("30 hidden neighbours")
    assert not piled_up(page)
    click_hub(page)
    expect_nodes(page, 17)


def test_undo_restores_the_nodes_and_their_places(page):
    before = on_canvas(page, PLACES)
    page.get_by_label("Listed only").check()
    expect_nodes(page, 13)
    page.get_by_role("button", name="Undo").click()
    expect_nodes(page, 17)
    assert on_canvas(page, PLACES) == before
    expect(page.get_by_label("Listed only")).not_to_be_checked()
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_the_address_restores_the_view(page, page_as, operator):
    page.get_by_label("Chain length").select_option("2")
    expect_nodes(page, 15)
    click_hub(page)
    expect_nodes(page, 35)
    other = page_as(operator)
    other.goto(page.url)
    expect_nodes(other, 35)
    expect(other.get_by_label("Chain length")).to_have_value("2")
    expect(other.locator("#graph-panel h2")).to_have_text("@famous")
    assert not piled_up(other)


def test_the_table_pages_through_a_hub_by_keyboard(page):
    page.get_by_role("button", name="Expand: @famous").focus()
    for count in (37, 57, 67):
        page.keyboard.press("Enter")
        expect_nodes(page, count)
    assert not piled_up(page)


def test_exports_hold_the_view_as_it_is_now(page):
    click_hub(page)
    expect_nodes(page, 37)
    assert saved(page, "PNG").startswith(b"\x89PNG")
    assert len(saved(page, "CSV").splitlines()) == on_canvas(page, "cy.edges().length") + 1
    assert saved(page, "GraphML").count(b"<node ") == 37


def test_a_failed_load_keeps_the_view_and_says_so(page, browser_problems):
    page.route("**/graph/state/*", lambda route: route.fulfill(status=503))
    page.get_by_label("Hops").select_option("1")
    expect(page.locator("#toasts")).to_contain_text("could not be loaded")
    expect(page.get_by_label("Hops")).to_have_value("2")
    assert all("503" in problem for problem in browser_problems)
    browser_problems.clear()


def test_the_canvas_follows_the_theme(page):
    ink = "cy.nodes()[0].style('color')"
    light = on_canvas(page, ink)
    page.get_by_role("button", name="Switch between light and dark").click()
    assert on_canvas(page, ink) != light


def test_a_narrow_window_does_not_scroll_sideways(page):
    page.set_viewport_size({"width": 360, "height": 640})
    page.reload()
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 360
