"""Failures that other collectors have had, each told through the real collector and database."""

from dataclasses import replace
from datetime import timedelta

import pytest

from generators import router
from socialgraph.collection.recollecting import Selection, recollect
from socialgraph.demo.simulator.faults import FAULTS
from socialgraph.demo.simulator.messages import html, json
from socialgraph.demo.simulator.world import Person, Place, Post
from socialgraph.intake.store import add_tokens
from socialgraph.mongo import now
from socialgraph.upkeep.reclassifying import reclassify
from tests.support.graphs import PERSON, add_token, collect, new_token, token

ACME = "https://x.com/acme"


@pytest.fixture
def collected(db, upstream):
    """Adds a token that lists the URLs, collects, and gives the stored token."""

    def run(*urls, config=None, **fields):
        token_id = add_token(urls=urls, **fields)
        collect(config or upstream.full_config())
        return token(token_id)

    return run


@pytest.fixture
def acme(upstream):
    return upstream.world.add(Person(platform="x", id=11, handle="acme", name="Acme"))


def outcomes(stored):
    return [(url["status"], url["cause"]) for url in stored["social_urls"]]


def collect_again(upstream):
    recollect(Selection(), "test")
    collect(upstream.full_config())


def linked_keys(db, stored, collection):
    keys = {each["_id"]: each["platform_key"] for each in db[collection].find()}
    return [keys[link["object_id"]] for link in db.token_links.find({"token_id": stored["_id"]}).sort("_id")]


@pytest.mark.parametrize("paid", [False, True])
def test_a_post_whose_original_is_deleted_is_ok_and_says_so(db, upstream, collected, acme, paid):
    upstream.world.add(Post(platform="x", id="101", author=11, quotes="102"))
    upstream.world.add(Post(platform="x", id="102", author=11, state="gone"))
    stored = collected("https://x.com/acme/status/101", config=replace(upstream.full_config(), paid=paid))
    assert outcomes(stored) == [("ok", None)]
    assert [(each["platform_key"], each["original"]) for each in db.contents.find()] == [
        ("101", "unavailable")
    ]


@pytest.mark.parametrize("paid", [False, True])
def test_suspended_protected_and_never_made_are_three_outcomes(db, upstream, collected, paid):
    states = ("suspended", "private", "gone")
    for id, state in enumerate(states, 1):
        upstream.world.add(Person(platform="x", id=id, handle=state, state=state))
    config = replace(upstream.full_config(), paid=paid)
    stored = collected(*(f"https://x.com/{state}" for state in states), config=config)
    assert [status for status, _ in outcomes(stored)] == ["suspended", "ok", "not_found"]
    assert [each["private"] for each in db.accounts.find()] == [True]


def test_a_handle_that_another_account_takes_gives_two_accounts(db, upstream, collected, acme):
    old = collected(ACME)
    upstream.world.add(replace(acme, handle="acme2"))
    upstream.world.add(replace(acme, id=22))
    new = collected(ACME, config=upstream.config(reuse_seconds=0))
    collect_again(upstream)
    assert linked_keys(db, old, "accounts") == ["11", "22"]
    assert set(linked_keys(db, new, "accounts")) == {"22"}
    assert [tie["late"] for tie in db.ties.find({"token_id": old["_id"]}).sort("_id")] == [None, "hand_over"]


def test_an_old_token_is_linked_late_to_an_account_made_last_month(db, upstream, collected, acme):
    upstream.world.add(replace(acme, created=now() - timedelta(days=30)))
    stored = collected(ACME, launched_at=now() - timedelta(days=730))
    assert linked_keys(db, stored, "accounts") == ["11"]
    assert db.ties.find_one()["late"] == "made_after_launch"


def test_telegrams_generic_contact_page_is_no_venue(db, upstream, collected):
    upstream.world.add(Place(platform="telegram", id=1, handle="nobody_here_1", state="gone"))
    assert outcomes(collected("t.me/nobody_here_1")) == [("not_found", "no_such_name")]
    assert db.venues.count_documents({}) == db.accounts.count_documents({}) == 0


def test_an_instagram_share_link_takes_the_key_of_where_it_leads(db, upstream, collected):
    share, post = "https://www.instagram.com/share/p/BAacme", "https://www.instagram.com/p/DCSf3TJ3gAK/"
    upstream.world.add(Post(platform="instagram", id="DCSf3TJ3gAK"))
    upstream.world.short_links[share] = post
    stored = collected(share, post)
    assert {url["root_id"] for url in stored["social_urls"]} == {db.contents.find_one()["_id"]}
    assert set(db.token_links.distinct("entry_url")) == {url["url"] for url in stored["social_urls"]}


def test_a_share_link_that_is_not_resolved_gives_no_object(db, upstream, collected):
    upstream.fault = lambda _request, _right: html("<title>Instagram</title>")
    assert outcomes(collected("https://www.instagram.com/share/p/BAacme"))[0][0] == "error"
    assert db.contents.count_documents({}) == 0


def test_a_login_wall_is_an_error_that_is_tried_again(upstream, collected, acme):
    upstream.fault = FAULTS["login_wall"]
    urls = collected(ACME, "https://t.me/acme", "https://www.instagram.com/acme/")["social_urls"]
    assert [(url["status"], url["next_attempt_at"] > now()) for url in urls] == [("error", True)] * 3


@pytest.mark.parametrize(
    ("said", "status"), [({"statusCode": 10204}, "error"), ({"message": "Post not found"}, "not_found")]
)
def test_tiktoks_missing_code_is_believed_only_with_its_message(upstream, collected, said, status):
    upstream.fault = lambda _request, _right: json({"success": True, **said})
    assert outcomes(collected("https://www.tiktok.com/@acme/video/7400000000000000001"))[0][0] == status


def test_an_invite_that_later_leads_to_another_server_gives_two_venues(db, upstream, collected):
    server = upstream.world.add(Place(platform="discord", id=1, handle="acme", title="Acme"))
    token_id = collected("discord.gg/acme")["_id"]
    upstream.world.add(replace(server, id=2))
    collect_again(upstream)
    (url,) = token(token_id)["social_urls"]
    assert [entry["root_id"] for entry in url["history"]] == [
        each["_id"] for each in db.venues.find().sort("_id")
    ]
    assert [link["hand_over"] for link in db.token_links.find().sort("_id")] == [False, True]


def test_a_corrected_url_rule_loses_and_doubles_nothing(db, upstream, collected, acme, monkeypatch):
    right = router.classify
    with monkeypatch.context() as before:
        before.setattr(router, "RULES_VERSION", "before")
        before.setattr(router, "classify", lambda text: right(text if "/about" not in text else "x.com/home"))
        reclassify()
        stored = collected(ACME, "twitter.com/acme/about")
    assert [status for status, _ in outcomes(stored)] == ["ok", "unsupported"]
    reclassify()
    collect(upstream.full_config())
    urls = token(stored["_id"])["social_urls"]
    assert [(url["raw"], url["status"]) for url in urls] == [(ACME, "ok"), ("twitter.com/acme/about", "ok")]
    assert [each["token_count"] for each in db.accounts.find()] == [1]
    assert db.token_links.count_documents({}) == 2


@pytest.mark.parametrize(
    ("titles", "candidates"), [(("Launch day", "Launch day"), 1), (("Acme: phase one", "Acme: phase two"), 0)]
)
def test_posts_with_like_titles_are_both_kept(db, upstream, collected, titles, candidates):
    for n, title in enumerate(titles):
        upstream.world.add(Post(platform="youtube", id=f"video00000{n}", author=1, title=title))
    collected("https://youtu.be/video000000", "https://youtu.be/video000001")
    assert db.contents.count_documents({}) == 2
    assert db.review_candidates.count_documents({}) == candidates


def test_a_post_that_very_many_tokens_list_has_exact_totals_for_one_call(db, upstream, acme):
    upstream.world.add(Post(platform="x", id="101", author=11))
    add_tokens([new_token(urls=[f"https://x.com/acme/status/101?s={n}"]) for n in range(1000)], PERSON)
    collect(upstream.config())
    assert (db.contents.find_one()["token_count"], db.accounts.find_one()["token_count"]) == (1000, 1000)
    assert len(upstream.requests) == 1
