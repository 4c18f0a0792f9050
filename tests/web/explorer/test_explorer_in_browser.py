from playwright.sync_api import expect

from tests.support.exploring import lister, profile
from tests.support.graphs import add_token, day, resolve


def test_from_a_token_to_its_shared_account_an_earlier_token_and_the_graph(page_as, operator):
    first = lister("Acme Dog", 0, "dog")
    page = page_as(operator)
    page.goto(f"/tokens/{lister('Copycat', 41, 'cat')}/")
    expect(page.locator("#overlap")).to_contain_text("41 days earlier")
    page.get_by_role("link", name="1 earlier token").click()
    page.locator("#tokens").get_by_role("link", name="Acme Dog").click()
    expect(page.locator("#answer")).to_contain_text("This token was the first to list this X account")
    page.locator(f'a[href^="/graph/?token={first}"]').first.click()
    expect(page.locator("canvas").first).to_be_attached()


def test_an_objects_tokens_are_read_on_and_reordered_in_place(page_as, operator, db):
    for number in range(60):
        add_token(f"Token {number}", ["https://x.com/acme"], day(number))
    resolve("https://x.com/acme", profile("1", "acme"))
    page = page_as(operator)
    page.goto("/shared/")
    page.get_by_role("link", name="@acme").click()
    page.get_by_role("link", name="Show more").click()
    expect(page.locator("#tokens tbody tr")).to_have_count(61)
    expect(page.locator("#tokens")).to_contain_text("60 of 60")
    page.get_by_role("link", name="Newest first").click()
    expect(page.locator("#tokens tbody tr").first).to_contain_text("Token 59")
    page.get_by_role("link", name="Token 59").click()
    expect(page.locator("h1")).to_contain_text("Token 59")
