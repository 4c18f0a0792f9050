from playwright.sync_api import expect

from socialgraph.review.groups import groups_of
from tests.support.review import exported, listed_account, only


def press(page, *keys):
    """The last key leads to another page."""
    with page.expect_navigation():
        for key in keys:
            page.keyboard.press(key)


def test_a_reviewer_clears_the_queue_by_keyboard(page_as, reviewer):
    for key, name in enumerate(["One", "One", "<b>Two", "<b>Two", "Three", "Three"]):
        listed_account(str(key), name)
    page = page_as(reviewer)
    page.goto("/review/")
    expect(page.get_by_role("link", name="Review 3")).to_be_visible()
    press(page, "g")
    press(page, "s", "1")
    press(page, "z")
    press(page, "s", "Escape", "d", "2")
    press(page, "s", "2")
    press(page, "u", "o", *"dunno", "Enter")
    expect(page.get_by_text("Nothing is waiting for review")).to_be_visible()
    assert [each["state"] for each in exported()] == ["different", "same", "unsure"]


def test_some_members_are_approved_and_the_rest_rejected_by_keyboard(page_as, reviewer):
    a, b, c = (listed_account(key) for key in "123")
    page = page_as(reviewer)
    page.goto("/review/start/")
    page.keyboard.press("2")
    expect(page.locator("#preview")).to_contain_text("2 in all")
    press(page, "s", "1")
    press(page, "d", "1")
    assert (set(groups_of([a, b, c])), only()["state"]) == ({a, c}, "split")


def test_the_whole_page_is_rejected_at_once(page_as, reviewer):
    for key in range(4):
        listed_account(str(key), f"Pair {key // 2}")
    page = page_as(reviewer)
    page.goto("/review/")
    press(page, "a", "o", *"alike", "Enter")
    assert [each["state"] for each in exported()] == ["different", "different"]
