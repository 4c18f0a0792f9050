import pytest
from bson import ObjectId

from generators.contract.results import NoGraph
from socialgraph import changes
from socialgraph.models.review import Group, Match
from socialgraph.mongo import rows
from tests.support.drawings import collect_profiles, edges_of, id_of, nodes_of, profile, tokens
from tests.support.graphs import resolve, token
from tests.support.queries import no_collection_scan
from tests.support.review import decide, listed_account


@pytest.fixture
def grouped(db):
    (start,) = tokens(["Acme"], [profile("two")])
    tokens(["Other"], [profile("one")])
    tokens(["Both"], [profile("one"), profile("two")])
    collect_profiles("one", "two")
    members = [id_of("one"), id_of("two")]
    counts = {"token_count": 3, "listed_count": 3}
    rows(Group).insert_one(
        {"_id": members[0], "object": "account", "platform": "x", "members": members} | counts
    )
    return start


@pytest.fixture
def matched(db):
    (start,) = tokens(["Acme"], [profile("gone")])
    tokens(["Other"], [profile("one")])
    collect_profiles("one")
    resolve(profile("gone"), NoGraph("not_found", "no_such_user"), follow=False)
    targets = [token(start)["social_urls"][0]["target"]]
    match = {"targets": targets, "object": "account", "object_id": id_of("one"), "decision_id": ObjectId()}
    rows(Match).insert_one({"_id": "x:gone"} | match)
    return start


def test_approved_objects_are_one_node(grouped):
    with no_collection_scan():
        nodes = nodes_of(grouped)
    assert set(nodes) == {"Acme", "@one", "Other", "Both"}
    assert nodes["@one"].members == 2


def test_a_token_that_links_two_members_counts_once(grouped):
    assert nodes_of(grouped, hops=1)["@one"].hidden == 2


def test_an_edge_names_the_members_behind_it(grouped):
    notes = {source: edge.note for (source, _, _), edge in edges_of(grouped).items()}
    assert notes == {
        "Acme": "through @two (two)",
        "Other": "through @one (one)",
        "Both": "through @one (one), @two (two)",
    }


def test_any_member_starts_from_the_group(grouped):
    assert set(nodes_of(id_of("two"), "account", hops=1)) == {"@one", "Acme", "Other", "Both"}


def test_the_raw_view_keeps_members_apart(grouped):
    assert set(nodes_of(grouped, raw=True)) == {"Acme", "@two", "Both"}


def test_a_match_is_an_edge_of_its_own_kind_from_either_end(matched):
    expected = {("Acme", "matched", "@one"), ("Other", "listed", "@one")}
    with no_collection_scan():
        assert set(edges_of(matched)) == set(edges_of(id_of("one"), "account")) == expected


def test_a_matched_token_counts_as_a_hidden_neighbour(matched):
    assert nodes_of(id_of("one"), "account", closed={id_of("one")})["@one"].hidden == 2


def test_the_raw_view_has_no_matches(matched):
    assert not edges_of(matched, raw=True)
    assert set(nodes_of(id_of("one"), "account", raw=True)) == {"@one", "Other"}


def test_a_bare_name_matched_on_two_platforms_has_an_edge_to_each(reviewer):
    listed_account("1", handle="acme")
    listed_account("2", handle="ACME", platform="github")
    (start,) = tokens(["Bare"], ["@acme"])
    changes.catch_up("review")
    decide(reviewer, "same")
    assert set(edges_of(start, hops=1)) == {("Bare", "matched", "@acme"), ("Bare", "matched", "@ACME")}
