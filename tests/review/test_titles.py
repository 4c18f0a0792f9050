import pytest

from generators.contract.graph import Bundle, chain
from socialgraph import changes
from socialgraph.models.candidate import Title
from socialgraph.mongo import rows
from socialgraph.review import follower
from tests.support.graphs import account, add_token, content, resolve, venue
from tests.support.queries import no_collection_scan, recorded
from tests.support.review import exported, listed_account, many_pages, only, rename

pytestmark = pytest.mark.usefixtures("db")


@pytest.mark.parametrize("title", ["Acme", "🚀🌙", "고양이 코인", "猫币", "عملة القط"])
def test_one_title_on_two_ids_is_one_open_candidate(title):
    ids = [listed_account("1", title), listed_account("2", title)]
    listed_account("3", "Другой")
    found = only()
    assert (found["kind"], found["state"], found["rule"]) == ("same_title", "open", "exact_title")
    assert found["object_ids"] == ids


@pytest.mark.parametrize("title", [None, "", "!!!"])
def test_an_empty_key_matches_nothing(title):
    listed_account("1", title), listed_account("2", title)
    assert exported() == []


def test_one_id_seen_under_two_titles_is_one_object_and_no_candidate():
    add_token("Other", ["https://x.com/other"])
    first = listed_account("1", "Acme")
    resolve("https://x.com/other", chain(Bundle(creator=account("1", name="Acme Two"))))
    rename(first, "Acme Two")
    assert (exported(), rows(Title).count_documents({})) == ([], 1)


def test_an_object_whose_title_changes_moves_to_the_other_candidate():
    _, mover, other = listed_account("1"), listed_account("2"), listed_account("3", "Zeta")
    rename(mover, "Zeta")
    assert only()["object_ids"] == [mover, other]


def test_a_blanked_title_leaves_no_trace():
    blanked, _ = listed_account("1"), listed_account("2")
    rename(blanked, None)
    assert (exported(), rows(Title).find_one({"_id": blanked})) == ([], None)


def test_keys_that_differ_in_leading_zeros_are_two_members():
    ids = [listed_account("007"), listed_account("7")]
    assert only()["object_ids"] == ids


def test_one_key_and_title_on_two_platforms_is_no_candidate():
    assert listed_account("1") != listed_account("1", platform="github")
    assert exported() == []


def test_an_account_and_a_venue_with_one_title_are_no_candidate():
    add_token("A", ["https://x.com/a"])
    resolve(
        "https://x.com/a", chain(Bundle(creator=account("1", name="Acme"), venue=venue("2", title="Acme")))
    )
    assert exported() == []


def test_titles_that_differ_in_punctuation_are_a_weaker_match_and_come_later():
    for key, name in enumerate(["A-B", "AB", "CD", "cd"]):
        listed_account(str(key), name)
    assert [each["rule"] for each in exported()] == ["exact_title", "similar_title"]


def test_evidence_orders_the_queue_and_boilerplate_comes_last():
    listed_account("1", "Plain"), listed_account("2", "Plain")
    for key in "34":
        listed_account(key, "Site", outbound_urls=["https://acme.example/"])
    listed_account("5", "Handle", "same"), listed_account("6", "Handle", "same")
    for name, keys in (("Token", "78"), ("Home", "ab")):
        add_token("Both", [f"https://x.com/user{key}" for key in keys])
        for key in keys:
            listed_account(key, name, token=False)
    for key in ("20", "21"):
        add_token("Post", [url := f"https://x.com/a/status/{key}"])
        resolve(url, chain(Bundle(creator=account("9"), content=content(key, text="Launch day"))))
    expected = [["token"], ["handle"], ["author"], ["outbound_url"], [], ["token"]]
    assert [each["evidence"] for each in exported()] == expected


@pytest.mark.parametrize("tokens_read", [100, 1])
def test_a_later_token_that_links_two_members_becomes_evidence(monkeypatch, tokens_read):
    monkeypatch.setattr("socialgraph.review.evidence.TOKENS_READ", tokens_read)
    listed_account("1")
    add_token("Both", ["https://x.com/user1", "https://x.com/user2"])
    listed_account("2", token=False)
    assert only()["evidence"] == []
    listed_account("1", token=False)
    assert only()["evidence"] == ["token"]


def test_five_hundred_pages_with_one_title_are_one_small_item():
    ids = many_pages(500, "Acme")
    found = only()
    assert (found["object_ids"], len(found["sample"]), found["boilerplate"]) == (ids, 50, True)


def test_reading_a_change_twice_changes_nothing():
    ids = [listed_account("1"), listed_account("2")]
    before = exported()
    follower.follow(
        [{"objects_changed": [{"object": "account", "object_id": id, "fields": None} for id in ids]}]
    )
    assert exported() == before


def test_the_follower_asks_as_much_for_many_objects_as_for_few_and_scans_nothing():
    def asked(keys, watch):
        for key in keys:
            add_token("T", [url := f"https://x.com/user{key}"])
            resolve(url, chain(Bundle(creator=account(str(key), name=f"Pair {key // 2}"))), follow=False)
        waiting = list(rows(changes.Change).find({"unread": "review"}))
        rows(changes.Change).delete_many({})
        with watch() as commands:
            follower.follow(waiting)
        return len(commands)

    assert asked(range(2), no_collection_scan) == asked(range(2, 22), recorded)
