import random

import pytest

from generators.contract.graph import MAX_CHAIN_LENGTH
from socialgraph import reading
from socialgraph.lab.what_if import ENTRY_URL, LONGEST, Scenario, graph_of, outcome_of
from socialgraph.models.token_link import TokenLink
from socialgraph.mongo import rows
from tests.support.graphs import add_token, resolve

SHOWN = ("object", "object_id", "platform", "subtype", "link_depth", "handle")
DESCRIBED = {"_id", "token_id", "observation_id", "observed_at", "entry_url", "hand_over"}


def by(authors, **more):
    return outcome_of(Scenario(authors, [""] * len(authors), **more))


def test_three_authors_give_six_links_and_depth_stops_at_one():
    links = by("ABC").links
    assert [link["link_depth"] for link in links] == [0, 0, 1, 1, 1, 1]
    assert [link["capped_from"] for link in links] == [None, None, None, None, 2, 2]


def test_a_repeated_author_is_folded_and_explained():
    outcome = by("AAC")
    assert (len(outcome.links), outcome.appearances) == (5, 6)
    assert (outcome.links[1]["link_depth"], outcome.links[1]["folded"]) == (0, ["author of post 2"])


def test_a_deleted_original_gives_no_link():
    outcome = by("A", deleted=True)
    assert len(outcome.links) == 2
    assert "unavailable" in outcome.notes[0]


@pytest.mark.parametrize(("length", "capped"), [(MAX_CHAIN_LENGTH, False), (LONGEST, True)])
def test_only_a_chain_past_the_cap_is_capped(length, capped):
    outcome = by("A" * length)
    assert len(outcome.links) == MAX_CHAIN_LENGTH + 1
    assert any("was capped" in note for note in outcome.notes) == capped


@pytest.mark.parametrize("seed", range(6))
def test_the_rows_are_those_that_the_writer_stores(db, seed):
    chance = random.Random(seed)
    length, accounts = chance.choice([1, 3, 5, LONGEST]), ["", "A", "B", "C"]
    founders = {venue: chance.choice(accounts) for venue in "VW"}
    scenario = Scenario(
        chance.choices(accounts, k=length), chance.choices(["", "V", "W"], k=length), founders
    )
    add_token("Acme", [ENTRY_URL])
    resolve(ENTRY_URL, graph_of(scenario), follow=False)
    links = list(rows(TokenLink).find())
    objects = reading.objects_by_id(links)
    assert all(link.keys() == DESCRIBED | set(SHOWN) for link in links)
    assert {(link["entry_url"], link["hand_over"]) for link in links} == {(ENTRY_URL, False)}
    stored = [link | {"object_id": objects[link["object_id"]]["platform_key"]} for link in links]
    shown = outcome_of(scenario).links
    assert [[row[name] for name in SHOWN] for row in shown] == [
        [row[name] for name in SHOWN] for row in stored
    ]
