import json

import pytest

from generators.contract.graph import Bundle, chain
from socialgraph import changes
from socialgraph.review import checks, follower
from socialgraph.review.groups import groups_of, matches_of_objects
from socialgraph.review.rebuilding import rebuild
from tests.support.graphs import account, add_token, resolve
from tests.support.queries import recorded
from tests.support.review import decide, exported, keyless, listed_account, many_pages, only


@pytest.fixture
def view(reviewer):
    ids = [listed_account("1", handle="acme"), listed_account("2")]
    decide(reviewer, "same")
    keyless("https://x.com/acme")
    decide(reviewer, "same", None, only(kind="missing_key"))
    return lambda: ([each | {"stamp": None} for each in exported()], groups_of(ids), matches_of_objects(ids))


@pytest.mark.parametrize("lost", ["titles", "names", "candidates", "groups", "matches"])
def test_what_is_lost_is_reported_and_rebuilt_with_its_decisions(db, view, lost):
    before = view()
    db[f"review_{lost}"].delete_many({})
    assert list(checks.problems())
    rebuild()
    assert (view(), list(checks.problems())) == (before, [])


def test_a_wrong_group_count_is_reported(db, view):
    db.review_groups.update_many({}, {"$inc": {"token_count": 1}})
    assert "the group of object" in next(checks.problems())


def test_the_commands_rebuild_and_export(db, view, cli):
    db.review_candidates.delete_many({})
    assert cli("rebuild_candidates").stdout == "2 candidates, 0 open.\n"
    lines = map(json.loads, cli("export", "review_candidates").stdout.splitlines())
    found = {(line["kind"], line["state"], *line["object_ids"]) for line in lines}
    assert found == {(each["kind"], "same", *map(str, each["object_ids"])) for each in exported()}


def test_a_backlog_gives_the_same_candidate_once_it_is_read_to_its_end(db, monkeypatch):
    monkeypatch.setattr(changes, "READ_AT_ONCE", 2)
    for key in "12345":
        add_token(urls=[f"https://x.com/user{key}"])
        resolve(f"https://x.com/user{key}", chain(Bundle(creator=account(key, name="Acme"))), follow=False)
    changes.catch_up_all()
    assert (db.review_candidates.distinct("size"), db.review_unsettled.count_documents({})) == ([5], 0)


@pytest.mark.parametrize("later", [False, True])
def test_the_follower_reads_the_unsettled_once_a_batch(db, monkeypatch, later):
    monkeypatch.setattr(follower, "more_to_come", lambda *_: later)
    with recorded() as commands:
        many_pages(2)
    assert sum("review_unsettled" in (each.get("find"), each.get("distinct")) for each in commands) == 1
