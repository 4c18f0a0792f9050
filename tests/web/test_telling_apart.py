"""Real tokens share names by the dozen and were launched years ago, seconds apart."""

from datetime import timedelta

import pytest
from selectolax.lexbor import LexborHTMLParser

from generators.contract.graph import Bundle, chain
from socialgraph.mongo import now
from tests.support.exploring import approve, lister, stored
from tests.support.graphs import account, add_token, content, day, resolve, venue

PROFILE = "https://x.com/acme"


@pytest.fixture
def read(client_as, operator):
    client = client_as(operator)
    return lambda path: " ".join(LexborHTMLParser(client.get(path).text).css_first("main").text().split())


@pytest.fixture
def namesakes(db):
    ids = [
        add_token(
            "Pepe", [PROFILE, "@nobody"], day(0) + timedelta(seconds=seconds), address="0x" + digit * 40
        )
        for digit, seconds in (("a", 7), ("b", 7.2))
    ]
    resolve(PROFILE, chain(Bundle(creator=account("1", "acme"))))
    return *ids, stored(db, "account", "1")["_id"]


def test_every_list_of_tokens_gives_their_addresses(read, namesakes):
    first, second, account_id = namesakes
    for path in (
        *("/", "/search/?q=pepe", "/health/urls/", "/same-target/?target=bare:nobody"),
        *(f"/accounts/{account_id}/", f"/tokens/{first}/overlap/", f"/compare/?a={first}&b={second}"),
    ):
        assert "0xbbbb…bbbb" in read(path), path


def test_an_old_launch_is_dated_in_the_chosen_zone(read, namesakes, settings):
    first, _, account_id = namesakes
    settings.TIME_ZONE = "Asia/Tokyo"
    assert "Launched 1 Jan 2024, 09:00 JST" in read(f"/tokens/{first}/")
    assert "1 Jan 2024, 09:00 JST" in read("/search/?q=pepe")
    for path, moment in (("/", "2024-01-01 09:00"), (f"/accounts/{account_id}/", "2024-01-01 09:00:07")):
        assert moment in read(path) and "Launched (Asia/Tokyo)" in read(path)


def test_a_fresh_launch_is_told_by_its_age(read):
    token_id = add_token(launched_at=now() - timedelta(minutes=5))
    assert "5 minutes ago" in read("/") and "Launched 5 minutes ago" in read(f"/tokens/{token_id}/")


def test_a_gap_is_never_zero_seconds(read, namesakes):
    assert "under a second later" in read(f"/tokens/{namesakes[0]}/overlap/")


def test_objects_with_one_title_are_told_apart_by_their_urls(db, read):
    for key in "12":
        url = f"https://x.com/i/communities/185000000000000000{key}"
        add_token(urls=[url])
        add_token(urls=[url])
        resolve(url, chain(Bundle(venue=venue(key, title="Pepe"))))
    assert "example.com/x/1" in read("/shared/") and "example.com/x/2" in read("/shared/")
    one, two = (stored(db, "venue", key) for key in "12")
    approve(one, two)
    assert "as one with Pepe (example.com/x/2)" in read(f"/venues/{one['_id']}/")


def test_the_timeline_spells_handles_as_their_holder_did(db, client_as, operator):
    lister("Dog", 0, "DogDev")
    lister("Cat", 1, "CatDev")
    page = LexborHTMLParser(client_as(operator).get(f"/accounts/{db.accounts.find_one()['_id']}/").text)
    assert [cell.text() for cell in page.css("#timeline bdi")] == ["@DogDev", "@CatDev"]


def test_a_kind_has_one_name_on_a_page(read):
    token_id = add_token(urls=["https://x.com/a/status/100"])
    resolve("https://x.com/a/status/100", chain(Bundle(content=content("100"))))
    assert "X post" in read(f"/tokens/{token_id}/") and "tweet" not in read(f"/tokens/{token_id}/")


def test_a_target_is_headed_by_what_was_listed(read, namesakes):
    assert read("/same-target/?target=bare:nobody").startswith("@nobody")
