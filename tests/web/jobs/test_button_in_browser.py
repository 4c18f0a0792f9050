from playwright.sync_api import expect

from tests.support.graphs import add_token, collect


def test_recollect_on_the_token_page_shows_a_new_attempt_and_refreshes_the_object(
    upstream, cli, staff, request
):
    token_id = add_token("Acme", ["https://x.com/acme"])
    collect(upstream.config())
    page = request.getfixturevalue("page_as")(staff)
    page.goto(f"/tokens/{token_id}/")
    page.get_by_text("Attempts", exact=True).click()
    page.get_by_role("button", name="Recollect URL").click()
    expect(page.get_by_text("Looking again")).to_be_visible()

    cli.start("work", env=upstream.environment())

    expect(page.locator("#attempts-0 tbody tr")).to_have_count(2, timeout=60_000)
    page.locator("#attempts-0").get_by_role("link", name=staff.username).click()
    expect(page.get_by_text("Refresh tried 1 of 1 stored object")).to_be_visible(timeout=60_000)
