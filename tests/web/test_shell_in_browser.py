import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.support.users import PASSWORD

FETCH = "path => { htmx.ajax('GET', path, '#main') }"


def test_signing_in_by_keyboard_leads_to_the_page_asked_for(page_as, admin):
    page = page_as(None)
    page.goto("/users/")
    expect(page.get_by_label("Username")).to_be_focused()
    page.keyboard.type("admin")
    page.keyboard.press("Tab")
    page.keyboard.type(f"{PASSWORD}\n")
    expect(page.get_by_role("heading", name="Users")).to_be_visible()


def test_the_account_menu_signs_out(page_as, operator):
    page = page_as(operator)
    page.goto("/password/")
    page.get_by_role("button", name="Account menu").click()
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("/sign-in/")
    assert not Session.objects.exists()


def test_the_theme_follows_the_system_until_it_is_switched(page_as, admin):
    page = page_as(admin, color_scheme="dark")
    page.goto("/users/")
    expect(page.locator("html")).to_have_attribute("data-bs-theme", "dark")
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-bs-theme", "light")


def test_slash_focuses_the_search_box(page_as, admin):
    page = page_as(admin)
    page.goto("/users/")
    page.keyboard.press("/")
    expect(page.locator(".shell-search input[name=q]")).to_be_focused()


def test_a_failed_htmx_request_shows_a_toast(page_as, admin, browser_problems):
    page = page_as(admin)
    page.goto("/users/")
    page.evaluate(FETCH, "/no-such-page/")
    expect(page.locator("#toasts")).to_contain_text("no longer exists")
    assert all("404" in problem for problem in browser_problems)
    browser_problems.clear()


def test_an_expired_session_takes_an_htmx_request_to_sign_in(page_as, admin):
    page = page_as(admin)
    page.goto("/users/")
    Session.objects.all().delete()
    page.evaluate(FETCH, "/users/add/")
    expect(page).to_have_url("/sign-in/?next=/users/")


@pytest.mark.parametrize("path", ["/users/", "/users/add/"])
def test_a_narrow_window_does_not_scroll_sideways(page_as, admin, path):
    page = page_as(admin, viewport={"width": 360, "height": 640})
    page.goto(path)
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 360
