from datetime import timedelta

import pytest
from bson import ObjectId

from generators.contract.graph import Bundle, Graph, chain
from generators.contract.results import NoGraph
from socialgraph.collection import writer
from socialgraph.collection.recollecting import Selection, recollect
from socialgraph.collection.storing import Store, Summary
from socialgraph.mongo import now
from tests.support.exploring import look
from tests.support.graphs import account, add_token, content, day, leased_outcome, resolve, token, venue
from tests.support.queries import no_collection_scan

POST = "https://x.com/acme/status/1800000000000000001"
PROFILE = "https://x.com/acme"


def profile(key="11", handle="acme", **fields):
    return chain(Bundle(creator=account(key, handle, **fields)))


def post(*authors):
    return chain(*(Bundle(creator=account(by), content=content(f"p{n}")) for n, by in enumerate(authors)))


def only_url(token_id):
    (url,) = token(token_id)["social_urls"]
    return url


def test_a_chain_is_stored_with_its_references_depths_and_first_metric_points(db):
    token_id = add_token(urls=[POST])
    resolve(POST, post("1", "2", "3"))
    posts = {doc["platform_key"]: doc for doc in db.contents.find()}
    assert posts["p0"]["parent_content_id"] == posts["p1"]["_id"]
    assert posts["p2"]["parent_content_id"] is None
    assert posts["p1"]["creator_id"] == db.accounts.find_one({"platform_key": "2"})["_id"]
    links = list(db.token_links.find({"token_id": token_id, "entry_url": POST}))
    assert sorted(link["link_depth"] for link in links) == [0, 0, 1, 1, 1, 1]
    assert {link["observation_id"] for link in links} == {only_url(token_id)["observation_id"]}
    assert db.metric_series.count_documents({}) == 6


def test_a_community_is_the_root_and_keeps_its_founder(db):
    url = "https://x.com/i/communities/1900000000000000001"
    token_id = add_token(urls=[url])
    resolve(url, chain(Bundle(venue=venue("c", creator=account("1")))))
    stored = db.venues.find_one()
    assert (only_url(token_id)["root_id"], stored["creator_id"]) == (
        stored["_id"],
        db.accounts.find_one()["_id"],
    )


def test_writing_the_same_outcome_twice_appends_nothing(db):
    add_token(urls=[PROFILE])
    owner = ObjectId()
    outcomes = [leased_outcome(owner, PROFILE, profile())]
    for _ in range(2):
        Store(owner, Summary())(outcomes)
    assert (db.token_links.count_documents({}), db.attempts.count_documents({})) == (1, 1)


def test_two_spellings_of_one_normal_form_share_one_set_of_links(db):
    token_id = add_token(urls=[PROFILE, "x.com/acme"])
    resolve(PROFILE, profile())
    assert [url["status"] for url in token(token_id)["social_urls"]] == ["ok", "ok"]
    assert db.token_links.count_documents({}) == 1


def test_looking_again_appends_links_counts_the_token_once_and_overwrites_nothing(db):
    add_token(urls=[PROFILE])
    resolve(PROFILE, profile(name="At launch"))
    look(PROFILE, profile(name="Later", metrics={"followers": 99}))
    stored = db.accounts.find_one()
    assert len(db.token_links.distinct("observation_id")) == 2
    assert (stored["name"], stored["metrics_latest"], stored["token_count"]) == (
        "At launch",
        {"followers": 10},
        1,
    )


def test_a_failed_recollection_leaves_the_earlier_links_in_view(db):
    token_id = add_token(urls=[PROFILE])
    resolve(PROFILE, profile())
    observation = only_url(token_id)["observation_id"]
    look(PROFILE, NoGraph("error", "upstream_unavailable:timeout"))
    url = only_url(token_id)
    assert (url["status"], url["observation_id"], url["attempts"]) == ("error", observation, 2)
    assert [entry["status"] for entry in url["history"]] == ["ok", "error"]


def test_a_handle_that_changed_hands_keeps_old_links_and_marks_new_ones(db):
    early = add_token(urls=[PROFILE], launched_at=day(0))
    resolve(PROFILE, profile("11"))
    look(PROFILE, profile("22"))
    imported_late = add_token(urls=[PROFILE], launched_at=day(1))
    launched_after = add_token(urls=[PROFILE], launched_at=now() + timedelta(seconds=1))
    resolve(PROFILE, profile("22"))
    keys = {doc["_id"]: doc["platform_key"] for doc in db.accounts.find()}
    assert {(tie["token_id"], keys[tie["object_id"]]): tie["late"] for tie in db.ties.find()} == {
        (early, "11"): None,
        (early, "22"): "hand_over",
        (imported_late, "22"): "hand_over",
        (launched_after, "22"): None,
    }


@pytest.mark.parametrize(("made", "late"), [(day(0.9), None), (day(1.1), "made_after_launch")])
def test_an_account_made_over_a_day_after_launch_is_marked(db, made, late):
    add_token(urls=[PROFILE], launched_at=day(0))
    resolve(PROFILE, profile(created_at=made))
    assert db.ties.find_one()["late"] == late


def test_a_launch_time_that_arrives_later_redates_the_ties(db):
    add_token(urls=[PROFILE], address="0xa")
    resolve(PROFILE, profile(created_at=day(50)))
    add_token(launched_at=day(0), address="0xa")
    assert db.ties.find_one()["late"] == "made_after_launch"


def test_a_renamed_account_gains_a_dated_handle(db):
    add_token(urls=[PROFILE, "https://x.com/acme2"])
    resolve(PROFILE, profile("11", "acme"))
    resolve("https://x.com/acme2", profile("11", "Acme2"))
    (stored,) = db.accounts.find()
    assert (stored["handle"], [held["handle"] for held in stored["handles"]]) == ("acme", ["acme", "Acme2"])


def test_listing_what_was_only_quoted_raises_the_listed_count_alone(db):
    add_token(urls=[POST, "https://x.com/user2"])
    resolve(POST, post("1", "2"))
    resolve("https://x.com/user2", profile("2", "user2"))
    stored = db.accounts.find_one({"platform_key": "2"})
    assert (stored["token_count"], stored["listed_count"]) == (1, 1)


def test_a_capped_chain_is_completed_when_its_original_arrives(db):
    add_token(urls=[POST])
    resolve(POST, chain(Bundle(content=content("p0"), original="capped")))
    look(POST, post("1", "2"))
    stored = db.contents.find_one({"platform_key": "p0"})
    assert stored["original"] is None
    assert stored["parent_content_id"] == db.contents.find_one({"platform_key": "p1"})["_id"]


def test_a_new_token_makes_the_refresh_of_a_stale_object_due(db):
    add_token(urls=[PROFILE])
    resolve(PROFILE, profile())
    db.accounts.update_one({}, {"$set": {"read_at": now() - timedelta(hours=2)}})
    assert not db.accounts.find_one({"refresh_due_at": {"$lte": now()}})
    add_token(urls=[PROFILE])
    resolve(PROFILE, profile())
    assert db.accounts.find_one({"refresh_due_at": {"$lte": now()}})


def test_a_refused_graph_fails_as_an_error_that_names_the_rule(db):
    token_id = add_token(urls=[PROFILE])
    resolve(PROFILE, Graph("0", (Bundle(),)))
    assert (only_url(token_id)["status"], only_url(token_id)["cause"]) == ("error", "broken_contract:R-4")


def test_an_outcome_that_cannot_be_stored_fails_alone(db):
    good, bad = add_token(urls=[PROFILE]), add_token(urls=[POST])
    owner = ObjectId()
    unstorable = chain(Bundle(content=content("p", data={"x": object()})))
    Store(owner, Summary())(
        [leased_outcome(owner, PROFILE, profile()), leased_outcome(owner, POST, unstorable)]
    )
    assert (only_url(good)["status"], only_url(bad)["cause"]) == ("ok", "database_failure")
    assert (db.contents.count_documents({}), db.token_links.count_documents({})) == (0, 1)


def test_a_target_that_many_tokens_await_is_stored_in_parts_with_exact_counts(db, monkeypatch):
    monkeypatch.setattr(writer, "MAX_TOKENS", 3)
    for _ in range(7):
        add_token(urls=[PROFILE])
    resolve(PROFILE, profile())
    assert (db.accounts.find_one()["token_count"], db.token_links.count_documents({})) == (7, 7)
    assert db.attempts.count_documents({}) == 1


def test_a_look_up_that_began_before_a_recollection_does_not_answer_it(db):
    token_id = add_token(urls=[PROFILE])
    owner = ObjectId()
    stale = leased_outcome(owner, PROFILE, profile(), at=now() - timedelta(seconds=1))
    recollect(Selection([token_id]), "test")
    Store(owner, Summary())([stale])
    assert only_url(token_id)["status"] == "pending"
    assert db.work_items.find_one({"due_at": {"$lte": now()}, "owner": None})


def test_an_answer_for_one_token_reaches_another_that_was_resting_after_an_error(db):
    resting = add_token(urls=[PROFILE])
    resolve(PROFILE, NoGraph("error", "crash"))
    add_token(urls=[PROFILE])
    resolve(PROFILE, profile())
    assert only_url(resting)["status"] == "ok"


def test_intake_and_the_writer_scan_no_collection(db):
    with no_collection_scan(allow=["provider_states"]):
        add_token(urls=[POST, PROFILE])
        resolve(POST, post("1", "2"), follow=False)
        resolve(PROFILE, NoGraph("not_found", "no_such_account"), follow=False)
        look(PROFILE, profile(), follow=False)
