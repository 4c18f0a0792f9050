from dataclasses import replace

import pytest

from generators.contract.results import NoGraph
from socialgraph.demo.simulator.messages import json
from socialgraph.demo.simulator.providers.github import post_id, url_of
from socialgraph.demo.simulator.world import Person, Post

ACME = Person(platform="github", id=11, handle="Acme", name="Acme", link="acme.example.com", followers=5)
OTTER = Person(platform="github", id=12, handle="otter")
WIDGET = Post(platform="github", id="acme/widget", author=11, text="Docs: https://docs.example.com.", likes=7)
GIST = Post(platform="github", id="a1" * 16, author=11, title="Notes", text="See https://acme.example.com")


@pytest.fixture(autouse=True)
def world(upstream):
    for thing in (ACME, OTTER, WIDGET, GIST):
        upstream.world.add(thing)
    return upstream.world


def bundles(upstream, thing):
    return upstream.look_up(url_of(thing)).graph.bundles


def fork(world, n, parent):
    return world.add(Post(platform="github", id=post_id(n), author=12, quotes=parent.id))


def test_a_repository_comes_with_its_whole_owner(upstream):
    [bundle] = bundles(upstream, WIDGET)
    assert (bundle.content.title, bundle.content.metrics["stars"]) == ("Acme/widget", 7)
    assert bundle.content.outbound_urls == ("https://docs.example.com/",)
    assert bundle.creator == bundles(upstream, ACME)[0].creator
    assert bundle.creator.outbound_urls == ("https://acme.example.com/",)


def test_an_owner_is_fetched_once_for_its_profile_and_all_its_work(upstream):
    upstream.look_up_all([url_of(thing) for thing in (ACME, WIDGET, GIST)])
    assert len(upstream.requests) == 3


def test_a_repository_and_a_gist_with_one_number_are_two_objects(upstream, world):
    things = [world.add(replace(WIDGET, id=id)) for id in (post_id(11), "11")]
    assert [bundles(upstream, thing)[0].content.platform_key for thing in things] == ["repo:11", "gist:11"]


def test_a_nested_parent_costs_no_call_and_equals_the_direct_one(upstream, world):
    _, parent = bundles(upstream, fork(world, 1, WIDGET))
    assert len(upstream.requests) == 3
    [direct] = bundles(upstream, WIDGET)
    assert (parent.content, parent.creator) == (direct.content, direct.creator)


def test_a_fork_of_a_fork_passes_through_each_parent(upstream, world):
    found = bundles(upstream, fork(world, 2, fork(world, 1, WIDGET)))
    assert [bundle.content.title for bundle in found] == ["otter/repo-2", "otter/repo-1", "Acme/widget"]


def test_a_fork_whose_parent_is_withheld_says_so(upstream, world):
    [bundle] = bundles(upstream, fork(world, 1, world.add(replace(WIDGET, state="gone"))))
    assert bundle.original == "unavailable"


@pytest.mark.parametrize(
    ("answer", "status"),
    [(json({"message": "Blocked", "block": {"reason": "dmca"}}, 451), "ok"), (json({}, 502), "error")],
)
def test_a_parent_is_unavailable_only_on_the_word_of_github(upstream, world, answer, status):
    upstream.fault = lambda request, right: answer if request.path == "/repositories/1" else right
    result = upstream.look_up(url_of(fork(world, 2, fork(world, 1, WIDGET))))
    assert result.status == status
    assert status == "error" or [bundle.original for bundle in result.graph.bundles] == ["unavailable"]


def test_a_forked_gist_chains_to_its_whole_original(upstream, world):
    _, original = bundles(upstream, world.add(Post(platform="github", id="77", author=12, quotes=GIST.id)))
    assert original.content == bundles(upstream, GIST)[0].content


def test_an_ownerless_gist_stands_alone(upstream, world):
    [bundle] = bundles(upstream, world.add(replace(GIST, author=None)))
    assert (bundle.creator, bundle.content.title) == (None, "Notes")


def test_an_old_name_leads_to_the_same_repository(upstream, world):
    world.short_links["https://github.com/acme/old"] = url_of(WIDGET)
    assert upstream.look_up("https://github.com/acme/old").graph.bundles == bundles(upstream, WIDGET)


def test_an_owner_whose_login_was_taken_is_read_by_id(upstream, world):
    world.add(replace(OTTER, handle="acme"))
    assert bundles(upstream, WIDGET)[0].creator.platform_key == "11"


def test_an_owner_who_is_gone_is_left_out(upstream, world):
    world.add(replace(ACME, state="gone"))
    assert bundles(upstream, WIDGET)[0].creator is None


def test_rereading_follows_the_account_and_not_its_old_login(upstream, world):
    account = bundles(upstream, ACME)[0].creator
    world.add(replace(ACME, handle="acme2"))
    world.add(replace(OTTER, handle="acme"))
    assert upstream.reread(account) == replace(account, handle="acme2", url="https://github.com/acme2")
    assert bundles(upstream, ACME)[0].creator.platform_key == "12"


def test_rereading_a_renamed_repository_takes_one_call(upstream, world):
    content = bundles(upstream, WIDGET)[0].content
    world.add(replace(WIDGET, title="gadget"))
    upstream.requests.clear()
    assert upstream.reread(content) == replace(
        content, title="Acme/gadget", url="https://github.com/Acme/gadget"
    )
    assert len(upstream.requests) == 1


@pytest.mark.parametrize(
    ("thing", "state", "result"),
    [
        (ACME, "gone", NoGraph("not_found", "no_such_account")),
        (WIDGET, "private", NoGraph("not_found", "no_such_repository")),
        (WIDGET, "suspended", NoGraph("blocked", "dmca_takedown")),
        (GIST, "gone", NoGraph("not_found", "no_such_gist")),
    ],
)
def test_looking_up_and_rereading_agree_on_what_is_gone(upstream, world, thing, state, result):
    stored = next(bundles(upstream, thing)[0].objects())
    world.add(replace(thing, state=state))
    assert upstream.reread(stored) == upstream.look_up(url_of(thing)) == result


def test_any_unscripted_url_gets_an_answer(upstream):
    results = upstream.look_up_all([f"https://github.com/owner{n}/code" for n in range(80)])
    assert {result.status for result in results} <= {"ok", "not_found", "blocked"}
    assert any(len(result.graph.bundles) > 1 for result in results if result.status == "ok")
