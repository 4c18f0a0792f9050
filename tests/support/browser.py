"""A real browser on a live server. A console error, a policy violation or an outside request fails."""

import shutil
from urllib.parse import urlsplit

import pytest
from django.conf import settings

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="module")
def browser():
    """Per module, because Playwright's running event loop would break a later `asyncio.run`."""
    from playwright.sync_api import sync_playwright

    from socialgraph.runtime import browser_libraries

    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        pytest.skip("no Chromium on PATH")
    browser_libraries.ensure()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def browser_problems():
    """What went wrong in the browser. A test that provokes a problem checks it, then clears this."""
    problems = []
    yield problems
    assert not problems


@pytest.fixture
def page_as(db, browser, live_server, client_as, browser_problems):
    """`page_as(user)` is a signed-in page (None: signed out) where `page.goto("/path")` works.

    Keyword arguments go to Playwright's context, such as `viewport` or `color_scheme`.
    """
    contexts = []

    def refuse(route):
        browser_problems.append(f"request leaving loopback: {route.request.url}")
        route.abort()

    def note(message):
        if message.type == "error":  # Policy violations are reported this way too.
            browser_problems.append(f"{message.text} ({message.location['url']})")

    def open_page(user, **options):
        context = browser.new_context(base_url=live_server.url, **options)
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.route(lambda url: urlsplit(url).hostname not in {"localhost", "127.0.0.1"}, refuse)
        context.on("console", note)
        context.on("weberror", lambda error: browser_problems.append(str(error.error)))
        if user is not None:
            cookie = client_as(user).cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": live_server.url}])
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
