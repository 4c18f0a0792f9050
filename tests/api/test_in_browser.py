from playwright.sync_api import expect

from socialgraph.api import keys
from tests.support.graphs import add_token


def test_a_key_is_made_copied_and_revoked_from_the_account_menu(page_as, operator):
    page = page_as(operator, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/")
    page.get_by_role("button", name="Account menu").click()
    page.get_by_role("link", name="API keys").click()
    page.get_by_label("Name", exact=True).fill("<b>Bot</b>")
    page.get_by_role("button", name="Make a key").click()
    page.wait_for_load_state()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    key = page.evaluate("navigator.clipboard.readText()")
    assert keys.owner_of(key) == operator
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Revoke <b>Bot</b>").click()
    expect(page.get_by_text("You have no keys yet.")).to_be_visible()
    assert keys.owner_of(key) is None


def test_the_reference_tries_a_request_under_the_strict_policy(page_as, operator):
    add_token("Findable")
    page = page_as(operator)
    page.goto("/api/v1/docs#/Tokens/listTokens")
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".modal-ux input").fill(keys.make(operator.pk, "Trial"))
    page.locator(".modal-ux .authorize").click()
    page.locator(".modal-ux .btn-done").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("Findable")
