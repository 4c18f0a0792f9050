import random
from datetime import timedelta

import pytest
from bson import ObjectId

from generators.contract.graph import Bundle, chain
from socialgraph.graph.draw import draw
from socialgraph.graph.view import HUB, MAX_NODES, MAX_PAGES, PAGE, View
from socialgraph.graph.walk import NoSuchStart
from socialgraph.mongo import now
from tests.support.drawings import (
    POST,
    collect_chain,
    collect_profiles,
    edges_of,
    id_of,
    nodes_of,
    numbered,
    profile,
    tokens,
)
from tests.support.graphs import account, add_token, content, day, resolve, venue

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def acme():
    """Acme and Twin share two accounts. Other shares one, and has one more."""
    acme, _ = tokens(["Acme", "Twin"], [profile("one"), profile("two")])
    tokens(["Other"], [profile("one"), profile("far")])
    collect_profiles("one", "two", "far")
    return acme


@pytest.fixture
def fan():
    ids = tokens(numbered("T", 50), [profile("famous")])
    collect_profiles("famous")
    return ids[-1]


def test_each_hop_adds_one_ring(acme):
    assert set(nodes_of(acme, hops=1)) == {"Acme", "@one", "@two"}
    assert set(nodes_of(acme, hops=2)) == {"Acme", "@one", "@two", "Twin", "Other"}
    assert "@far" in nodes_of(acme, hops=3)


def test_minimum_overlap_leaves_out_tokens_that_share_less(acme):
    nodes = nodes_of(acme, overlap=2)
    assert set(nodes) == {"Acme", "@one", "@two", "Twin"}
    assert (nodes["@one"].hidden, nodes["@one"].can_open) == (1, False)


def test_from_an_object_its_tokens_overlap_with_each_other(acme):
    assert set(nodes_of(id_of("one"), "account", hops=1, overlap=2)) == {"@one", "Acme", "Twin"}


def test_opening_a_node_goes_past_the_hops(acme):
    other = nodes_of(acme)["Other"]
    assert (other.hidden, other.can_open) == (1, True)
    assert "@far" in nodes_of(acme, opened={ObjectId(other.id): 1})


def test_closing_a_node_keeps_what_is_reached_another_way(acme):
    assert set(nodes_of(acme, closed={id_of("one")})) == {"Acme", "@one", "@two", "Twin"}


def test_a_hub_is_one_node_until_opened(fan):
    nodes = nodes_of(fan, hops=4)
    assert set(nodes) == {"T49", "@famous"}
    assert nodes["@famous"].hidden == 49


@pytest.mark.parametrize(("pages", "hidden"), [(1, 29), (2, 9), (3, 0)])
def test_a_hub_opens_a_page_at_a_time_from_its_earliest_token(fan, pages, hidden):
    nodes = nodes_of(fan, opened={id_of("famous"): pages})
    assert set(nodes) == {"T49", "@famous", *numbered("T", min(pages * PAGE, 50))}
    assert (nodes["@famous"].hidden, nodes["@famous"].can_open) == (hidden, hidden > 0)


@pytest.mark.parametrize(("controls", "posts"), [({"chain": 2}, 2), ({"chain": 9}, 5), ({"listed": True}, 1)])
def test_chain_length_counts_posts_with_their_authors(controls, posts):
    (start,) = tokens(["Acme"], [POST])
    collect_chain(5)
    expected = {label for n in range(1, posts + 1) for label in (f"Post {n}", f"@a{n}")}
    assert set(nodes_of(start, hops=4, **controls)) == {"Acme", *expected}


@pytest.mark.parametrize(("chain", "told"), [(4, True), (5, False)])
def test_a_chain_that_goes_on_says_how_far(chain, told):
    (start,) = tokens(["Acme"], [POST])
    collect_chain(5)
    assert ("has 5 posts" in draw(View("token", start, chain=chain)).notice) == told


def test_a_content_starts_with_its_chain():
    tokens(["Acme"], [POST])
    collect_chain(5)
    nodes = nodes_of(id_of("1", "content"), "content", hops=1, chain=4)
    assert [label for label in nodes if label.startswith("Post")] == ["Post 1", "Post 2", "Post 3", "Post 4"]


def test_edges_tell_listed_from_quoted_and_follow_references():
    (start,) = tokens(["Acme"], [POST])
    root = Bundle(
        content=content("1"), creator=account("a", "a"), venue=venue("v", creator=account("f", "f"))
    )
    resolve(POST, chain(root, Bundle(content=content("2"))))
    assert set(edges_of(start)) == {
        *(("Acme", "listed", label) for label in ("Post 1", "@a", "Venue v", "@f")),
        ("Acme", "quoted", "Post 2"),
        ("Post 1", "original", "Post 2"),
        ("Post 1", "author", "@a"),
        ("Post 1", "venue", "Venue v"),
        ("Venue v", "founder", "@f"),
    }


def test_a_late_link_says_so():
    (start,) = tokens(["Acme"], [profile("late")])
    resolve(profile("late"), chain(Bundle(creator=account("1", created_at=day(5)))), at=day(9))
    (edge,) = edges_of(start).values()
    assert edge.note == "account made after the launch; seen 9 days after launch"


def test_a_token_with_no_launch_time_has_no_link_seen_after_launch():
    start = add_token(urls=[profile("one")])
    resolve(profile("one"), chain(Bundle(creator=account("1"))), at=now() + timedelta(days=9))
    (edge,) = edges_of(start).values()
    assert edge.note == ""


def test_a_platform_hides_the_others():
    (start,) = tokens(["Acme"], [profile("one"), "https://github.com/code"])
    collect_profiles("one")
    resolve("https://github.com/code", chain(Bundle(creator=account("7", "code", "github"))))
    assert set(nodes_of(start, platform="github")) == {"Acme", "@code"}


def test_hops_stop_at_their_limit_and_say_so():
    handles = numbered("h", 12)
    (start,) = tokens(["Acme"], map(profile, handles))
    for handle in handles:
        tokens(numbered(handle + "t", HUB - 1), [profile(handle)])
    collect_profiles(*handles)
    drawing = draw(View("token", start))
    assert len(drawing.nodes) == 60
    assert "60 nodes" in drawing.notice
    assert any(node.can_open for node in drawing.nodes)


def test_opening_stops_at_the_size_limit():
    tokens(numbered("T", MAX_NODES + 5), [profile("famous")])
    collect_profiles("famous")
    drawing = draw(View("account", id_of("famous"), opened={id_of("famous"): MAX_PAGES}))
    assert (len(drawing.nodes), drawing.nodes[0].hidden, drawing.nodes[0].can_open) == (MAX_NODES, 6, False)
    assert str(MAX_NODES) in drawing.notice


def test_a_hub_offers_no_page_past_the_last_allowed():
    tokens(numbered("T", MAX_NODES + 5), [profile("famous")])
    collect_profiles("famous")
    (hub,) = nodes_of(id_of("famous"), "account", overlap=2, opened={id_of("famous"): MAX_PAGES}).values()
    assert (hub.hidden, hub.can_open) == (MAX_NODES + 5, False)


def test_an_id_of_another_kind_is_no_start(acme):
    with pytest.raises(NoSuchStart):
        draw(View("account", acme))


@pytest.mark.parametrize("seed", range(3))
def test_nodes_edges_and_hidden_counts_equal_a_brute_force_search(seed):
    chance = random.Random(seed)
    lists = {name: chance.sample(numbered("h", 14), chance.randint(1, 3)) for name in numbered("T", 14)}
    ids = {name: tokens([name], map(profile, handles))[0] for name, handles in lists.items()}
    collect_profiles(*{handle for handles in lists.values() for handle in handles})
    pairs = {(name, f"@{handle}") for name, handles in lists.items() for handle in handles}

    def around(node):
        return {other for pair in pairs if node in pair for other in pair} - {node}

    seen = {"T0"}
    for hops in range(1, 5):
        seen = seen.union(*map(around, seen))
        hidden = {label: node.hidden for label, node in nodes_of(ids["T0"], hops=hops).items()}
        assert hidden == {node: len(around(node) - seen) for node in seen}
        assert set(edges_of(ids["T0"], hops=hops)) == {(a, "listed", b) for a, b in pairs if {a, b} <= seen}
