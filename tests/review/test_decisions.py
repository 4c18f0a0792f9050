from concurrent.futures import ThreadPoolExecutor

import pytest
from bson import ObjectId

from generators.contract.graph import Bundle, chain
from socialgraph.models.decision import Decision
from socialgraph.mongo import rows
from socialgraph.review import decisions
from socialgraph.review.groups import groups_of
from socialgraph.review.objections import MAX_GROUP, Refused, Stale
from tests.support.graphs import account, add_token, content, resolve
from tests.support.review import decide, listed_account, many_pages, only, rename


@pytest.fixture
def abc(db):
    return [listed_account(key) for key in "123"]


def counts(object_id):
    group = groups_of([object_id])[object_id]
    return group["token_count"], group["listed_count"]


def test_a_decision_records_who_why_and_the_rule(reviewer, abc):
    entry = rows(Decision).find_one({"_id": decide(reviewer, "unsure", reason="Ask again")})
    assert (entry["by"], entry["reason"], entry["rule"]) == ("reviewer", "Ask again", "exact_title")
    assert only()["state"] == "unsure"


def test_approving_some_leaves_the_rest_open(reviewer, abc):
    decide(reviewer, "same", abc[:2])
    assert (set(groups_of(abc)), only()["state"]) == (set(abc[:2]), "open")
    decide(reviewer, "different")
    assert (set(groups_of(abc)), only()["state"]) == (set(abc[:2]), "split")


def test_a_later_token_that_links_two_members_counts_once(reviewer, abc):
    decide(reviewer, "same", abc[:2])
    add_token("Both", ["https://x.com/user1", "https://x.com/user2"])
    listed_account("1", token=False), listed_account("2", token=False)
    assert counts(abc[0]) == (3, 3)


def test_a_token_that_only_quotes_a_member_is_not_counted_as_listing(reviewer, abc):
    decide(reviewer, "same")
    add_token("Quoter", [url := "https://x.com/a/status/20"])
    resolve(url, chain(Bundle(content=content("20")), Bundle(content=content("21"), creator=account("1"))))
    assert counts(abc[0]) == (4, 3)


def test_a_new_member_reopens_a_rejected_item(reviewer, abc):
    decide(reviewer, "different")
    listed_account("4")
    assert only()["state"] == "open"


def test_the_rejection_of_a_new_member_covers_only_its_own_pairs(reviewer, abc):
    first = decide(reviewer, "different")
    newcomer = listed_account("4")
    second = decide(reviewer, "different")
    decisions.undo(first, "Wrong", reviewer)
    decide(reviewer, "same", abc)
    with pytest.raises(Refused) as refused:
        decide(reviewer, "same", [abc[0], newcomer])
    assert (refused.value.in_the_way, only()["state"]) == (second, "split")


def test_a_rejected_pair_is_not_asked_again_under_another_title(reviewer, abc):
    decide(reviewer, "different")
    rename(abc[0], "Zeta"), rename(abc[1], "Zeta")
    assert only()["state"] == "different"


def test_an_approval_outlasts_the_title_that_raised_it(reviewer, abc):
    decide(reviewer, "same")
    rename(abc[0], "Zeta")
    assert groups_of(abc)[abc[0]]["members"] == abc


@pytest.mark.parametrize("through_a_group", [False, True])
def test_contradicting_a_rejection_is_refused_with_the_decision_in_the_way(reviewer, abc, through_a_group):
    a, b, c = abc
    rejection = decide(reviewer, "different", [a, b])
    if through_a_group:
        decide(reviewer, "same", [b, c])
    with pytest.raises(Refused) as refused:
        decide(reviewer, "same", [a, c if through_a_group else b])
    assert refused.value.in_the_way == rejection


def test_rejecting_what_was_approved_is_refused_with_the_approval(reviewer, abc):
    approval = decide(reviewer, "same")
    with pytest.raises(Refused) as refused:
        decide(reviewer, "different")
    assert refused.value.in_the_way == approval


def test_undoing_an_older_decision_leaves_a_newer_one(reviewer, abc):
    older = decide(reviewer, "same", abc[:2])
    decide(reviewer, "same", abc[1:])
    entry = decisions.undo(older, "Wrong", reviewer)
    assert set(groups_of(abc)) == set(abc[1:])
    assert (entry["undoes"], rows(Decision).count_documents({})) == (older, 3)


def test_a_decision_is_undone_only_once(reviewer, abc):
    decision = decide(reviewer, "same")
    entry = decisions.undo(decision, "Wrong", reviewer)
    for again in (decision, entry["_id"], ObjectId()):
        with pytest.raises(Refused):
            decisions.undo(again, "Again", reviewer)


def test_a_screen_from_before_a_new_member_is_stale(reviewer, abc):
    seen = only()
    listed_account("4")
    with pytest.raises(Stale):
        decisions.decide(seen["_id"], seen["stamp"], "same", "Because", reviewer)


def test_of_two_reviewers_at_once_exactly_one_decides(reviewer, abc):
    seen = only()
    with ThreadPoolExecutor() as pool:
        tries = [
            pool.submit(decisions.decide, seen["_id"], seen["stamp"], verdict, "Because", reviewer)
            for verdict in ("same", "different")
        ]
    assert {type(each.exception()) for each in tries} == {Stale, type(None)}
    assert rows(Decision).count_documents({}) == 1


@pytest.mark.parametrize(
    "given",
    [{"reason": " "}, {"reason": "x" * 501}, {"verdict": "undo"}, {"members": []}, {"members": [ObjectId()]}],
)
def test_a_bad_decision_is_refused_and_not_logged(reviewer, abc, given):
    with pytest.raises(Refused):
        decide(reviewer, **{"verdict": "same"} | given)
    assert rows(Decision).count_documents({}) == 0


def test_too_many_are_not_approved_as_one(reviewer):
    many_pages(MAX_GROUP + 1)
    with pytest.raises(Refused, match="At most 1,000"):
        decide(reviewer, "same")


def test_thousands_are_rejected_in_one_small_entry(reviewer):
    many_pages(2000)
    entry = rows(Decision).find_one({"_id": decide(reviewer, "different")})
    assert (entry["size"], len(entry["sample"]), only()["state"]) == (2000, 6, "different")
