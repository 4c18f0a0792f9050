import json

import pytest

from socialgraph.review import checks
from socialgraph.review.groups import groups_of, matches_of_objects
from socialgraph.review.rebuilding import rebuild
from tests.support.review import decide, exported, keyless, listed_account, only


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
