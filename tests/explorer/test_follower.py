import pytest

from socialgraph import changes
from socialgraph.explorer import checks, chores, follower, signals
from socialgraph.explorer.ranking import Ranking
from socialgraph.mongo import in_transaction
from tests.support.exploring import approve, lister, profile, stored
from tests.support.graphs import add_token, day, resolve, token
from tests.support.queries import no_collection_scan, recorded

PROFILE = "https://x.com/acme"


def set_unavailable(db, value):
    object_id = stored(db, "account", "1")["_id"]
    db.accounts.update_one({"_id": object_id}, {"$set": {"unavailable": value}})
    changed = [{"object": "account", "object_id": object_id, "fields": ["unavailable"]}]
    in_transaction(lambda session: changes.note(session, objects_changed=changed))
    changes.catch_up("explorer")


def test_an_older_token_imported_later_takes_first_place(db):
    first, second = lister("A", 5), lister("B", 6)
    oldest = lister("Oldest", 1, seen=7)
    assert token(oldest)["signals"] == {"earlier": 0, "flags": ["first"]}
    assert [token(each)["signals"]["earlier"] for each in (first, second)] == [1, 2]


def test_a_suspension_after_launch_is_flagged_until_it_is_reversed(db):
    before, after = lister("Before", 0), lister("After", 9)
    set_unavailable(db, {"status": "suspended", "cause": "suspended", "since": day(3)})
    assert ["gone" in token(each)["signals"]["flags"] for each in (before, after)] == [True, False]
    set_unavailable(db, None)
    assert "gone" not in token(before)["signals"]["flags"]


@pytest.mark.parametrize(("launched", "most"), [(0, 4), (99, 1)])
def test_a_new_token_of_a_famous_object_rereads_few_others(db, low_limits, launched, most):
    for number in range(30):
        add_token(urls=[PROFILE], launched_at=day(1 + number))
    resolve(PROFILE, profile("1", "acme"))
    add_token(urls=[PROFILE], launched_at=day(launched))
    resolve(PROFILE, profile("1", "acme"), follow=False)
    with no_collection_scan() as commands:
        changes.catch_up("explorer")
    asked = [c["filter"]["_id"] for c in commands if c.get("find") == "tokens"]
    assert max(1 if "$eq" in ids else len(ids["$in"]) for ids in asked) <= most
    assert list(checks.problems()) == []


def test_reading_changes_twice_writes_nothing(db, low_limits):
    for number in range(6):
        add_token(urls=[PROFILE], launched_at=day(number))
    resolve(PROFILE, profile("1", "acme"), follow=False)
    noted = list(db.changes.find())
    follower.follow(noted)
    with recorded() as commands:
        follower.follow(noted)
    assert not [command for command in commands if command.keys() & {"insert", "update", "delete"}]


@pytest.mark.parametrize(
    ("collection", "damage"),
    [
        ("tokens", "signals.earlier"),
        ("shares", "tokens"),
        ("checkpoints", "standing.listed"),
        ("leads", "lost"),
    ],
)
def test_damage_is_reported_and_a_rebuild_mends_it(db, low_limits, collection, damage):
    for number in range(5):
        lister(f"T{number}", number)
    db[collection].update_one({}, {"$set": {damage: ["x"] if damage == "lost" else 77}})
    assert list(checks.problems())
    signals.rebuild()
    assert list(checks.problems()) == []


def test_the_ranking_follows_an_approval_and_its_undoing(db):
    for number, key in enumerate("1122"):
        lister(f"T{number}", number, f"name{key}", key)

    def ranked():
        return [item["tokens"] for item in Ranking().page().items]

    approve(stored(db, "account", "1"), stored(db, "account", "2"))
    assert ranked() == [2, 2]
    chores.follow_groups()
    assert ranked() == [4]
    db.review_groups.delete_many({})
    assert ranked() == [2, 2]
    chores.follow_groups()
    assert db.shares.count_documents({"members": {"$exists": True}}) == 0
