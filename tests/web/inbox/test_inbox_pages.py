import json

import pytest
from bson import ObjectId

from tests.support.alerting import FEED, USES_APPRISE, Webhook, listing, say, serving
from tests.support.graphs import add_token
from tests.support.queries import no_collection_scan


def unread(client, query=""):
    return [each["key"] for each in client.get(f"/inbox/?unread=1{query}").context["page"].items]


def test_each_user_reads_for_themselves(client_as, operator, staff):
    say("one", "two", "three")
    mine = client_as(operator)
    mine.post("/inbox/read/", {"number": 2})
    assert unread(mine) == ["three", "one"]
    say("four")
    mine.post("/inbox/read/", {"through": 3})
    assert (unread(mine), len(unread(client_as(staff)))) == (["four"], 4)


def test_reading_ahead_hides_no_later_alert(client_as, operator):
    client = client_as(operator)
    client.post("/inbox/read/", {"through": 50})
    client.post("/inbox/read/", {"number": 1})
    say("one")
    assert unread(client) == ["one"]


def test_it_pages_and_counts_without_a_scan(client_as, operator):
    say(*map(str, range(120)))
    client = client_as(operator)
    with no_collection_scan():
        first = client.get("/inbox/?kind=renamed")
    assert ">99+<" in first.text
    assert unread(client, f"&after={first.context['page'].cursor}")[0] == "69"


def test_a_download_keeps_the_filter(client_as, operator):
    say("one")
    say("two", kind="budget")
    response = client_as(operator).get("/inbox/?kind=budget&download=jsonl")
    assert json.loads(b"".join(response.streaming_content))["title"] == "two"


def test_bad_input_is_refused(client_as, operator):
    client = client_as(operator)
    assert client.get("/inbox/?kind=$ne").status_code == 400
    assert client.post("/inbox/read/", {"number": "9" * 30}).status_code == 400
    assert client.post(f"/inbox/watching/token/{ObjectId()}/", {"position": "on"}).status_code == 404


@pytest.mark.parametrize("path", ["", f"{'a' * 24}/test/", f"{'a' * 24}/remove/"])
def test_only_an_admin_touches_destinations(client_as, staff, path):
    assert client_as(staff).post(f"/inbox/destinations/{path}").status_code == 403


@USES_APPRISE
def test_a_destination_is_added_tested_and_removed_and_its_address_never_shown(db, client_as, admin):
    client, here = client_as(admin), "/inbox/destinations/"
    with serving(Webhook) as server:
        form = {"name": "Hook", "address": f"http://{server.address}/s3cret"}
        added, again = client.post(here, form, follow=True), client.post(here, form)
        id = db.alert_destinations.find_one()["_id"]
        assert "The test was sent" in client.post(f"{here}{id}/test/", follow=True).text
    assert (again.status_code, len(server.received)) == (400, 1)
    assert "s3cret" not in added.text + again.text
    say("one")
    client.post(f"{here}{id}/remove/")
    assert (db.alert_destinations.count_documents({}), db.notifications.find_one()["unsent"]) == (0, [])


def test_a_watch_list_is_ones_own(db, client_as, operator, staff):
    listing("Acme")
    client, id = client_as(operator), db.accounts.find_one()["_id"]
    assert "Unwatch" in client.post(f"/inbox/watching/account/{id}/", {"position": "on"}, follow=True).text
    assert "@acme" in client.get("/inbox/watching/").text
    assert "@acme" not in client_as(staff).get("/inbox/watching/").text


def test_the_inbox_moves_in_a_browser_after_watching(page_as, operator):
    [id] = listing("Real", origin=FEED)
    page = page_as(operator)
    page.goto(f"/tokens/{id}/")
    page.get_by_role("button", name="Watch", exact=True).click()
    page.get_by_role("button", name="Unwatch").wait_for()
    page.goto("/inbox/")
    listing("<b>Copy", "Third", origin=FEED)
    page.locator(".shell-nav [aria-current] .badge", has_text="2").wait_for()
    page.locator(".unread", has_text="Third").get_by_role("button", name="Mark read").click()
    page.locator(".shell-nav [aria-current] .badge", has_text="1").wait_for()
    page.get_by_role("link", name="<b>Copy").click()
    page.wait_for_url("**/tokens/*/")
    page.goto("/inbox/")
    assert page.locator(".unread").count() == 0


def test_unwatching_in_the_list_can_be_undone_in_place(db, client_as, operator):
    client, path = client_as(operator), f"/inbox/watching/token/{add_token(origin=FEED)}/"
    client.post(path, {"position": "on"})
    assert ">Watch</button>" in client.post(path, {"position": "off"}, headers={"HX-Request": "true"}).text
    assert db.tokens.find_one()["tracking"] == "discovered"


@pytest.mark.parametrize(("button", "reads"), [("middle", 1), ("right", 0)])
def test_only_a_button_that_opens_the_link_reads_the_alert(page_as, operator, button, reads):
    [id] = listing("Real", origin=FEED)
    page = page_as(operator)
    page.goto(f"/tokens/{id}/")
    page.get_by_role("button", name="Watch", exact=True).click()
    page.get_by_role("button", name="Unwatch").wait_for()
    listing("Copy", origin=FEED)
    page.goto("/inbox/")
    page.evaluate("() => { window.reads = 0; navigator.sendBeacon = () => window.reads++; }")
    page.get_by_role("link", name="Copy").click(button=button)
    assert page.evaluate("window.reads") == reads
