"""A group larger than its sample takes new members without being counted again."""

from unittest.mock import patch

import pytest

from socialgraph.review import checks, follower, titles
from tests.support.graphs import add_token
from tests.support.queries import no_collection_scan, recorded
from tests.support.review import decide, listed_account, many_pages, only, rename

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def ids(monkeypatch):
    monkeypatch.setattr(titles, "SAMPLE", 2)
    return [listed_account(key) for key in "123"]


def counts_titles(commands):
    """Whether some title group was read in full."""
    matches = (each["pipeline"][0]["$match"] for each in commands if each.get("aggregate") == "review_titles")
    return any(match["candidate_id"]["$in"] for match in matches)


@pytest.mark.parametrize(("name", "rule"), [("ACME", "exact_title"), ("Ac-me", "similar_title")])
def test_a_new_member_is_added_without_a_count(ids, name, rule):
    with no_collection_scan() as commands:
        newcomer = listed_account("4", name)
    assert not counts_titles(commands)
    assert (only()["size"], only()["rule"], only()["object_ids"]) == (4, rule, [*ids, newcomer])
    assert list(checks.problems()) == []


def test_a_new_token_of_two_members_becomes_evidence_without_a_count(ids):
    add_token("Both", ["https://x.com/user2", "https://x.com/user3"])
    with recorded() as commands:
        for key in "23":
            listed_account(key, token=False)
    assert (only()["evidence"], counts_titles(commands)) == (["token"], False)


def test_an_object_older_than_the_sample_reopens_a_decided_group(reviewer, monkeypatch):
    monkeypatch.setattr(titles, "SAMPLE", 2)
    oldest = listed_account("0", "Zeta")
    for key in "123":
        listed_account(key)
    decide(reviewer, "different")
    rename(oldest, "Acme")
    assert (only()["size"], only()["state"], list(checks.problems())) == (4, "open", [])


def test_a_member_that_is_read_twice_counts_once(ids):
    follower.follow([{"objects_changed": [{"object": "account", "object_id": ids[0], "fields": None}] * 2}])
    assert only()["size"] == 3


def test_a_crash_in_a_backlog_loses_no_member():
    many_pages(titles.SAMPLE + 1)
    with (
        patch.object(follower, "more_to_come", return_value=True),
        patch.object(follower, "_put_off", side_effect=KeyboardInterrupt),
        pytest.raises(KeyboardInterrupt),
    ):
        many_pages(2)
    many_pages(1)
    assert only()["size"] == titles.SAMPLE + 4
