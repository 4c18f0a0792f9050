from playwright.sync_api import expect

from tests.support.users import PASSWORD


def test_staff_sign_in_add_a_token_and_watch_its_urls_resolve(upstream, cli, staff, request):
    # Only now: the simulator cannot start beside Playwright's event loop.
    page = request.getfixturevalue("page_as")(None)
    page.goto("/")
    page.get_by_label("Username").fill(staff.username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("link", name="Import tokens").click()
    page.get_by_label("Chain", exact=True).fill("base")
    page.get_by_label("Address", exact=True).fill("0x" + "ab" * 20)
    page.get_by_label("URLs", exact=True).fill("twitter.com/acme\nt.me/acmedog\nsoon")
    page.get_by_role("button", name="Add token").click()
    expect(page.locator("[data-status=pending]")).to_have_count(2, timeout=15_000)

    cli.start("work", env=upstream.environment())

    expect(page.locator("[data-status=ok]")).to_have_count(2, timeout=60_000)
    expect(page.locator("#url-0").get_by_role("link", name="@acme")).to_be_visible()
    expect(page.locator("#url-2")).to_contain_text("Not a URL")
    expect(page.locator("#token-live [hx-trigger*=every]")).to_have_count(0)
