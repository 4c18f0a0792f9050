from itertools import permutations

import pytest

from generators.contract.graph import Bundle, chain
from socialgraph import changes
from socialgraph.collection.recollecting import Selection, recollect
from socialgraph.models.token_link import TokenLink
from socialgraph.mongo import rows
from socialgraph.review import checks, decisions, follower
from socialgraph.review.groups import matches_of_objects, matches_of_targets
from socialgraph.review.objections import Refused
from tests.support.graphs import account, add_token, resolve
from tests.support.review import decide, exported, keyless, listed_account, only

pytestmark = pytest.mark.usefixtures("db")
URL = "https://x.com/Acme"


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_two_objects_and_a_keyless_url_give_the_same_candidates_in_any_order(order):
    steps = [
        lambda: listed_account("1", handle="acme"),
        lambda: listed_account("2", handle="ACME"),
        lambda: keyless(URL),
    ]
    made = {step: steps[step]() for step in order}
    found = [(each["kind"], each["state"], set(each["object_ids"]), each["evidence"]) for each in exported()]
    both = {made[0], made[1]}
    assert found == [("same_title", "open", both, ["handle"]), ("missing_key", "open", both, [])]
    assert rows(TokenLink).count_documents({"token_id": made[2]}) == 0
    assert list(checks.problems()) == []


@pytest.mark.parametrize(
    ("status", "count"), [("not_found", 1), ("suspended", 1), ("blocked", 1), ("error", 0)]
)
def test_only_a_name_that_is_known_to_give_nothing_is_a_candidate(status, count):
    listed_account("1", handle="acme")
    keyless(URL, status)
    assert len(exported()) == count
    assert matches_of_targets(["x_profile:acme"]) == []


def test_a_name_that_nothing_on_its_platform_had_is_no_candidate():
    listed_account("1", handle="acme", platform="github")
    keyless(URL)
    assert exported() == []


def test_a_former_holder_stands_beside_the_name():
    former = listed_account("1", handle="acme")
    listed_account("1", handle="acme2")
    keyless(URL)
    assert only()["object_ids"] == [former]


def test_a_bare_name_stands_beside_objects_of_any_platform():
    ids = [listed_account("1", handle="acme"), listed_account("2", handle="acme", platform="github")]
    add_token("Bare", ["@Acme"])
    changes.catch_up("review")
    assert (only()["rule"], only()["object_ids"]) == ("bare_name", ids)


def test_a_bare_name_that_new_url_rules_take_away_stops_being_a_candidate(db):
    listed_account("1", handle="acme")
    token_id = add_token("Bare", ["@Acme"])
    changes.catch_up("review")
    db.tokens.update_one({"_id": token_id}, {"$set": {"social_urls.0.target": None}})
    follower.follow([{"urls": [{"target": "bare:acme", "before": "invalid", "status": "pending"}]}])
    assert exported() == []


def test_a_url_that_later_gives_an_object_stops_being_a_candidate():
    listed_account("1", handle="acme")
    token_id = keyless(URL)
    recollect(Selection([token_id], [], None), "test")
    resolve(URL, chain(Bundle(creator=account("2", "acme"))))
    assert exported() == []


def test_an_approved_name_is_a_match_until_it_is_undone(reviewer):
    holder = listed_account("1", handle="acme")
    keyless(URL)
    decision = decide(reviewer, "same")
    (match,) = matches_of_objects([holder])
    assert (match["targets"], match["object"], only()["state"]) == (["x_profile:acme"], "account", "same")
    decisions.undo(decision, "Wrong", reviewer)
    assert (matches_of_targets(match["targets"]), only()["state"]) == ([], "open")


@pytest.fixture
def two_holders():
    ids = listed_account("1", handle="acme"), listed_account("2", handle="acme")
    keyless(URL)
    return *ids, only(kind="missing_key"), only(kind="same_title")


def test_a_name_cannot_mean_two_objects_of_one_platform(reviewer, two_holders):
    a, b, name, _ = two_holders
    with pytest.raises(Refused, match="only the one"):
        decide(reviewer, "same", None, name)
    first = decide(reviewer, "same", [a], name)
    with pytest.raises(Refused) as refused:
        decide(reviewer, "same", [b], name)
    assert refused.value.in_the_way == first


def test_objects_that_a_name_tells_apart_cannot_be_approved_as_one(reviewer, two_holders):
    a, _, name, title = two_holders
    decide(reviewer, "same", [a], name)
    rejection = decide(reviewer, "different", None, name)
    with pytest.raises(Refused) as refused:
        decide(reviewer, "same", None, title)
    assert refused.value.in_the_way == rejection


def test_a_name_rejected_for_one_member_is_rejected_for_its_group(reviewer, two_holders):
    a, b, name, title = two_holders
    rejection = decide(reviewer, "different", [a], name)
    decide(reviewer, "same", None, title)
    with pytest.raises(Refused) as refused:
        decide(reviewer, "same", [b], name)
    assert (refused.value.in_the_way, only(kind="missing_key")["state"]) == (rejection, "different")
