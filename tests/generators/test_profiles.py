"""Authors and refreshes on the platforms that read accounts through `Profiles`."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from socialgraph.demo.simulator.messages import json
from socialgraph.demo.simulator.providers import instagram, reddit, tiktok
from socialgraph.demo.simulator.world import Person, Post
from tests.support.answers import answer, bundles, paths
from tests.support.simulator import look_up

SIMULATED = {"reddit": reddit, "tiktok": tiktok, "instagram": instagram}
PROFILE_PATHS = {
    "reddit": "/user/acme/about",
    "tiktok": "/v1/tiktok/profile",
    "instagram": "/v1/instagram/profile",
}


@pytest.fixture(params=SIMULATED)
def acme(request, upstream):
    platform, simulated, add = request.param, SIMULATED[request.param], upstream.world.add
    person = add(
        Person(platform=platform, id=11, handle="acme", name="Acme", link="https://acme.example.com/")
    )
    posts = [add(Post(platform=platform, id=simulated.post_id(n), author=11, text="gm")) for n in range(5)]
    return SimpleNamespace(
        person=person,
        url=simulated.url_of(person),
        posts=[simulated.url_of(post) for post in posts],
        path=PROFILE_PATHS[platform],
    )


def hand_over(upstream, person):
    upstream.world.add(replace(person, handle="acme2"))
    upstream.world.add(replace(person, id=22, name="Newcomer"))


def test_an_author_equals_the_account_of_their_profile(upstream, acme):
    account = bundles(upstream, acme.url)[0].creator
    assert bundles(upstream, acme.posts[0])[0].creator == account
    assert (account.name, len(account.outbound_urls)) == ("Acme", 1)


def test_one_call_serves_a_profile_and_all_its_posts(upstream, acme):
    results = upstream.look_up_all([*acme.posts, acme.url], upstream.full_config())
    assert {result.status for result in results} == {"ok"}
    assert paths(upstream).count(acme.path) == 1


def test_a_post_fails_while_its_author_cannot_be_read(upstream, acme):
    answer(upstream, {acme.path: json({}, 503)})
    assert upstream.look_up(acme.posts[0], upstream.full_config()).status == "error"


@pytest.mark.parametrize("state", ["gone", "suspended"])
def test_an_author_who_is_no_longer_there_is_left_out(upstream, acme, state):
    acme.person.state = state
    (bundle,) = bundles(upstream, acme.posts[0])
    assert (bundle.creator, bundle.content.text) == (None, "gm")


def test_a_post_never_gets_the_last_holder_of_its_authors_handle(upstream, acme):
    async def work(processor):
        await look_up(processor, acme.url)
        hand_over(upstream, acme.person)
        upstream.world.scripted(
            Post, acme.person.platform, SIMULATED[acme.person.platform].post_id(0)
        ).author = 22
        return await look_up(processor, acme.posts[0])

    assert upstream.run(work, upstream.full_config()).graph.bundles[0].creator.name == "Newcomer"


def test_a_handle_that_changed_hands_gives_another_account(upstream, acme):
    before = bundles(upstream, acme.url)[0].creator
    hand_over(upstream, acme.person)
    assert bundles(upstream, acme.url)[0].creator.platform_key != before.platform_key


def test_a_refresh_follows_the_id_when_the_handle_was_taken(upstream, acme):
    before = bundles(upstream, acme.url)[0].creator
    hand_over(upstream, acme.person)
    after = upstream.reread(before, upstream.full_config())
    assert (after.platform_key, after.handle) == (before.platform_key, "acme2")


def test_a_refresh_notices_a_deletion_behind_a_taken_handle(upstream, acme):
    before = bundles(upstream, acme.url)[0].creator
    upstream.world.add(replace(acme.person, state="gone"))
    upstream.world.add(replace(acme.person, id=22))
    assert upstream.reread(before, upstream.full_config()).status == "not_found"


def test_a_refresh_notices_a_suspension_where_the_provider_tells(upstream, acme):
    before = bundles(upstream, acme.url)[0].creator
    acme.person.state = "suspended"
    expected = "not_found" if before.platform == "instagram" else "suspended"
    assert upstream.reread(before, upstream.full_config()).status == expected


@pytest.mark.parametrize("part", ["creator", "content"])
def test_refreshing_an_unchanged_object_takes_one_call(upstream, acme, part):
    before = getattr(bundles(upstream, acme.posts[0])[0], part)
    upstream.requests.clear()
    assert upstream.reread(before, upstream.full_config()) == before
    assert len([path for path in paths(upstream) if "access_token" not in path]) == 1


def test_a_refresh_notices_a_deleted_post(upstream, acme):
    before = bundles(upstream, acme.posts[0])[0].content
    upstream.world.add(Post(platform=before.platform, id=SIMULATED[before.platform].post_id(0), state="gone"))
    assert upstream.reread(before, upstream.full_config()).status == "not_found"


@pytest.mark.parametrize("simulated", SIMULATED.values())
def test_no_unscripted_post_ends_as_an_error(upstream, simulated):
    urls = [simulated.url_of(Post(platform="", id=simulated.post_id(n))) for n in range(60)]
    statuses = {result.status for result in upstream.look_up_all(urls, upstream.full_config())}
    assert {"ok", "not_found"} <= statuses <= {"ok", "not_found", "blocked"}
