from datetime import timedelta

from generators.contract.graph import Bundle, chain
from generators.contract.results import NoGraph
from socialgraph.explorer import limits
from socialgraph.explorer.answer import token_answer
from tests.support.exploring import approve, lister, look, post_url, posts, profile, stored
from tests.support.graphs import add_token, content, day, resolve, token

SITE = "https://acme.example/"


def said(token_id, raw=False):
    sections = token_answer(token(token_id), raw)
    return {fact.kind: fact.sentence for section in reversed(sections) for fact in section.facts}


def flags(token_id):
    return token(token_id).get("signals", {}).get("flags", [])


def test_it_names_the_earlier_tokens_their_handles_and_the_first(db):
    first = lister("Acme Dog", 0, "dog")
    lister("Cat", 5, "cat")
    mine = lister("Mine", 41, "mine")
    assert said(mine)["earlier_listed"] == "This X account was listed by 2 earlier tokens under 2 handles."
    assert said(mine)["first"] == "The first to list it was Acme Dog (ACME), 41 days before (by launch time)."
    assert said(first)["is_first"] == "This token was the first to list this X account (by launch time)."
    assert said(first)["renamed"] == "It was @dog when this token linked it, and is now @mine."
    assert token(mine)["signals"] == {"earlier": 2, "flags": ["reused", "renamed"]}
    assert flags(first) == ["first", "renamed"]


def test_it_says_when_first_rests_on_a_sighting(db):
    lister("Old", 0)
    assert "by our first sighting" in said(lister("Undated", None))["first"]


def test_tokens_that_started_together_are_not_earlier_than_each_other(db):
    lister("One", 3)
    other = lister("Other", 3)
    assert "together with 1 other token" in said(other)["is_first"]
    assert "signals" not in token(other)


def test_an_account_made_just_before_launch_is_told(db):
    mine = lister("Mine", 3, created_at=day(3) - timedelta(hours=2))
    assert said(mine)["age"] == "The account is 2 hours older than the token."
    assert flags(mine) == ["fresh_account"]


def test_a_link_to_an_account_made_after_launch_is_never_first(db):
    old = lister("Old", 0, seen=20, created_at=day(10))
    new = lister("New", 21, created_at=day(10))
    assert "seen 20 days after launch" in said(old)["late"]
    assert "New (NEW), 21 days after this token" in said(old)["first"]
    assert {"is_first", "earlier_late"} <= said(new).keys()
    assert flags(old) == ["late"]


def test_a_link_observed_long_after_launch_says_how_long(db):
    assert said(lister("Mine", 0, seen=90))["observed_late"].startswith(
        "We saw the link 90 days after launch"
    )


def test_an_author_never_seen_with_the_urls_handle_is_told_as_no_more_than_that(db):
    misnamed, honest = (add_token(urls=[post_url(1, by)]) for by in ("elonmusk", "User7"))
    resolve(post_url(1), posts(("p", "7")))
    assert (
        said(misnamed)["wrong_author"]
        == "The post's URL names @elonmusk, but we never saw its author, @user7, under that handle."
    )
    assert "wrong_author" in flags(misnamed)
    assert "wrong_author" not in [*said(honest), *flags(honest)]


def test_a_profile_points_back_only_to_the_very_site(db):
    real = lister("Real", 0, urls=[SITE], outbound_urls=("https://www.acme.example/buy",))
    lookalike = lister("Lookalike", 1, urls=["https://acme.ex/"])
    neighbour = lister("Neighbour", 2, urls=["https://acme.example/bu"])
    assert said(real)["points_back"].startswith("Its profile points back to this token's site")
    assert said(lookalike)["no_pointer"] == "Its profile does not point back to this token's site or address."
    assert "on the same host" in said(neighbour)["no_pointer"]
    assert ["points_back" in flags(each) for each in (real, lookalike, neighbour)] == [True, False, False]


def test_a_profile_may_point_back_by_address_in_any_case(db):
    mine = add_token(urls=["https://x.com/acme"], address="0x" + "ab" * 20)
    resolve("https://x.com/acme", profile("1", "acme", bio="CA: 0x" + "aB" * 20))
    assert said(mine)["points_back"] == "Its profile points back to this token's address."


def test_a_handle_that_another_account_took_is_told_until_it_comes_back(db):
    old = lister("Old", 0, key="1")
    new = lister("New", 9, key="2")
    assert said(old)["handle_moved"] == "The handle @acme now belongs to another account."
    assert (flags(old), flags(new)) == (["handle_moved"], [])
    lister("Again", 20, key="1")
    assert ("handle_moved" in flags(old), "handle_moved" in flags(new)) == (False, True)


def test_a_hand_over_is_shown_as_late(db):
    mine = lister("Mine", 0)
    look("https://x.com/acme", profile("2", "acme"))
    assert "through a hand-over" in said(mine)["late"]


def test_a_page_is_the_same_address_and_never_the_same_page(db):
    _, mine = (add_token(urls=[SITE], launched_at=day(n)) for n in range(2))
    resolve(SITE, chain(Bundle(content=content("acme.example", "website", subtype="page"))))
    assert said(mine)["earlier_listed"] == "The same address was listed by 1 earlier token."


def test_a_url_with_no_object_still_shows_who_lists_its_target(db, monkeypatch):
    mine, *_ = (add_token(f"T{n}", [f"https://twitter.com/Gone?s={n}"], day(n)) for n in range(4))
    resolve("https://x.com/gone", NoGraph("not_found", "no_such_account"))
    assert (
        "(not found), but 3 other tokens list the same target; the oldest of them is T1"
        in said(mine)["unconfirmed"]
    )
    monkeypatch.setattr(limits, "MAX_COUNT", 2)
    assert "at least 2 other tokens" in said(mine)["unconfirmed"]


def test_a_reviewers_match_is_told_except_in_the_raw_view(db):
    lister("Other", 0)
    mine = add_token(urls=["@acme"])
    match = {"targets": ["bare:acme"], "object": "account", "object_id": stored(db, "account", "1")["_id"]}
    db.review_matches.insert_one(match)
    assert said(mine)["matched"].startswith("Matched by a reviewer to @acme")
    assert said(mine, raw=True) == {}


def test_approved_objects_count_as_one_except_in_the_raw_view(db):
    lister("Old", 0, "one", "1")
    mine = lister("Mine", 1, "two", "2")
    approve(stored(db, "account", "1"), stored(db, "account", "2"))
    assert "1 earlier token" in said(mine)["earlier_listed"]
    assert said(mine)["approved"].endswith("This token links @two.")
    assert not {"earlier_listed", "approved"} & said(mine, raw=True).keys()


def test_a_famous_object_not_yet_summarised_gives_a_lower_bound(db, low_limits):
    *_, mine = (lister(f"T{n}", n) for n in range(8))
    db.checkpoints.delete_many({})
    assert "at least 4 earlier tokens" in said(mine)["earlier_listed"]


def test_the_answer_is_also_plain_data(db):
    first, mine = lister("Old", 0), lister("Mine", 2)
    (section,) = token_answer(token(mine))
    fact = next(each for each in section.as_data()["facts"] if each["kind"] == "first")
    assert fact["values"] == {
        "token_id": str(first),
        "seconds_before": 172_800,
        "tied_with": 0,
        "basis": "launch",
    }
    assert fact["evidence"] == f"/accounts/{section.stored['_id']}/#tokens"


def test_an_object_not_yet_summarised_leaves_the_count_of_another_exact(db, low_limits):
    one, two = "https://x.com/one", "https://x.com/two"
    for number in range(12):
        add_token(urls=[one, two] if number < 3 else [one], launched_at=day(number))
    mine = add_token(urls=[one, two], launched_at=day(20))
    resolve(one, profile("1", "one"))
    resolve(two, profile("2", "two"))
    db.checkpoints.delete_many({})
    counts = [section.facts[0].sentence for section in token_answer(token(mine))]
    assert "at least 4 earlier tokens" in counts[0]
    assert "by 3 earlier tokens" in counts[1]
