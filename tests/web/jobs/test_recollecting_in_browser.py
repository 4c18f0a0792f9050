from playwright.sync_api import expect

from socialgraph.demo.simulator.faults import FAULTS
from socialgraph.health import totals
from socialgraph.models.job import Job
from socialgraph.mongo import rows
from tests.support.graphs import add_token, collect


def test_staff_go_from_the_health_page_through_a_bulk_recollection_to_its_result(
    upstream, cli, staff, request
):
    add_token("Sound", ["https://t.me/acmedog", "https://x.com/i/grok/1"])
    collect(upstream.config())
    for number in range(3):
        add_token(f"Broken {number}", ["https://x.com/acme"])
    upstream.fault = FAULTS["503"]
    collect(upstream.config())
    upstream.fault = None
    totals.renew()
    cli.start("work", env=upstream.environment())
    # Only now: the simulator cannot start beside Playwright's event loop.
    page = request.getfixturevalue("page_as")(staff)

    page.goto("/health/")
    expect(page.locator("#unreadable")).to_have_text("3")
    page.locator("#unreadable").click()
    expect(page.locator("tbody tr")).to_have_count(3)
    page.get_by_role("link", name="Recollect these").click()
    expect(page.get_by_text("1 distinct look-up")).to_be_visible()
    page.get_by_role("button", name="Start recollection").dblclick()

    expect(page.get_by_role("status").filter(has_text="Done")).to_be_visible(timeout=60_000)
    expect(page.locator("#moves")).to_have_text("3 went from Could not read to Collected")
    assert [job["asked_by"] for job in rows(Job).find()] == [staff.username]
    page.get_by_role("link", name="Broken 1").click()
    expect(page.locator("[data-status=ok]")).to_have_count(1)


def test_ticked_tokens_are_carried_through_the_preview_into_the_job(page_as, staff):
    ids = [add_token(name, [f"https://x.com/{name}"]) for name in ("one", "two", "three")]
    page = page_as(staff)
    page.goto("/")
    for token_id in ids[:2]:
        page.locator(f"input[name=token][value='{token_id}']").check()
    page.get_by_role("button", name="Recollect selected").click()
    page.get_by_label("Platform").select_option("x")
    page.get_by_label("Status").select_option("pending")
    page.get_by_role("button", name="Preview").click()
    page.wait_for_url("**/*status=pending*")
    with page.expect_response(lambda response: response.request.method == "POST") as posted:
        page.get_by_role("button", name="Start recollection").click()
    assert posted.value.status == 302
    assert [job["counts"]["urls"] for job in rows(Job).find()] == [2]
