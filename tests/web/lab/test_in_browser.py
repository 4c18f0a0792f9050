import pytest
from playwright.sync_api import expect

from tests.support.drawings import on_canvas, piled_up


@pytest.fixture
def page(page_as, operator):
    page = page_as(operator)
    page.goto("/lab/")
    return page


def test_a_shared_author_folds_a_row_and_a_node(page):
    expect(page.locator("tbody")).to_have_count(6)
    page.get_by_label("Author of post 2").select_option("A")
    expect(page.locator("tbody")).to_have_count(5)
    expect(page.locator("tbody", has_text="user_a")).to_contain_text("Folded: also author of post 2")
    assert on_canvas(page, "cy.nodes().length") == 6


def test_a_venue_can_be_given_a_founder_and_the_address_keeps_both(page):
    page.get_by_label("Venue of post 3").select_option("V")
    with page.expect_response("**/lab/?*founder_V=A*"):
        page.get_by_label("Founder of venue V").select_option("A")
    page.wait_for_url("**founder_V=A*")
    page.reload()
    expect(page.locator("tbody", has_text="user_a")).to_contain_text("founder of the venue of post 3")


def test_a_chain_past_the_cap_is_explained_and_readable(page):
    page.get_by_role("link", name="Past the cap").click()
    expect(page.get_by_text("Post 20 records that it was capped")).to_be_visible()
    page.wait_for_load_state()
    assert not piled_up(page)


def test_a_refused_shape_leads_to_its_rule(page):
    page.get_by_role("link", name="Gallery").click()
    cycle = page.get_by_role("article").filter(has_text="the chain is a cycle")
    expect(cycle.locator("canvas").first).to_be_visible()
    cycle.get_by_role("link", name="R-1").click()
    expect(page.locator(":target")).to_contain_text("One chain")


def test_ticks_last_until_cleared(page):
    page.goto("/lab/checklist/")
    page.get_by_label("R-7 ").check()
    page.reload()
    expect(page.get_by_label("R-7 ")).to_be_checked()
    page.get_by_role("button", name="Clear").click()
    page.reload()
    expect(page.get_by_text("0 of 18 ticked")).to_be_visible()


@pytest.mark.parametrize("path", ["/lab/", "/lab/gallery/", "/lab/checklist/"])
def test_a_narrow_window_does_not_scroll_sideways(page, path):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(path)
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 360
