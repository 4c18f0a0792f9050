from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generators.contract.errors import BrokenContract
from generators.contract.graph import Bundle, Graph, chain
from socialgraph.collection.planner import key_of, plan
from tests.support.graphs import account, content, venue


def post(key, author=None, **fields):
    return Bundle(content=content(key), creator=account(author) if author else None, **fields)


def depths(graph):
    return {planned.object.platform_key: planned.link_depth for planned in plan(graph)}


def test_everything_quoted_is_at_depth_one_however_far():
    graph = chain(post("A", "a"), post("B", "b"), post("C", "c"))
    assert depths(graph) == {"A": 0, "a": 0, "B": 1, "b": 1, "C": 1, "c": 1}


def test_an_author_who_quotes_herself_is_linked_once_at_depth_zero():
    assert depths(chain(post("A", "a"), post("B", "a"), post("C", "c"))) == {
        "A": 0,
        "a": 0,
        "B": 1,
        "C": 1,
        "c": 1,
    }


def test_an_author_who_founded_the_venue_is_linked_once():
    assert depths(chain(post("A", "a", venue=venue("v", creator=account("a"))))) == {"A": 0, "a": 0, "v": 0}


def test_a_deleted_original_is_recorded_on_the_post_that_quotes_it():
    root, author = plan(chain(post("A", "a", original="unavailable")))
    assert (root.original, root.references["parent_content_id"], author.original) == (
        "unavailable",
        None,
        None,
    )


@pytest.mark.parametrize(
    ("rule", "bundles"),
    [
        ("R-1", [post("A"), post("B", ref="orphan")]),
        ("R-1", [post("A", parent_ref="1"), post("B", ref="1", parent_ref="0")]),
        ("R-1", [post("A", ref="not the root")]),
        ("R-3", [post("A", parent_ref="1"), Bundle(ref="1", creator=account("a"))]),
        ("R-3", [post("A", parent_ref="nowhere")]),
        ("R-4", [Bundle()]),
        ("R-4", []),
        ("R-5", [post("A"), post("B")]),
    ],
)
def test_a_broken_graph_is_refused_by_the_rule_it_breaks(rule, bundles):
    with pytest.raises(BrokenContract) as refusal:
        plan(Graph("0", tuple(bundles)))
    assert refusal.value.rule == rule


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(*[st.sampled_from("abc")] * 3), min_size=1, max_size=6), st.randoms())
def test_each_object_is_linked_once_at_its_shallowest_depth_in_any_bundle_order(people, chance):
    graph = chain(
        *(post(f"p{n}", by, venue=venue(v, creator=account(f))) for n, (by, v, f) in enumerate(people))
    )
    shuffled = replace(graph, bundles=tuple(chance.sample(graph.bundles, len(graph.bundles))))
    listed = {key_of(each) for each in graph.bundles[0].objects()}
    every = {key_of(each) for bundle in graph.bundles for each in bundle.objects()}
    planned = sorted((key_of(each.object), each.link_depth) for each in plan(shuffled))
    assert planned == sorted((key, int(key not in listed)) for key in every)
