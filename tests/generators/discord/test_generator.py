from dataclasses import replace

import pytest

from generators.contract.errors import Deferred
from generators.contract.results import NoGraph
from generators.discord.client import DISCORD
from socialgraph.demo.simulator.messages import html, json
from socialgraph.demo.simulator.providers.discord import server_id, url_of
from socialgraph.demo.simulator.world import Place
from tests.support.simulator import look_up

ACME = Place(platform="discord", id=1, handle="acme", title="Acme", members=900)
URL = url_of(ACME)


@pytest.fixture(autouse=True)
def world(upstream):
    upstream.world.add(ACME)
    return upstream.world


def server(upstream, url=URL):
    [bundle] = upstream.look_up(url).graph.bundles
    [venue] = bundle.objects()
    return venue


def test_an_invite_gives_its_server_in_one_call(upstream):
    venue = server(upstream)
    assert (venue.platform_key, venue.title, venue.created_at) == (server_id(ACME), "Acme", ACME.created)
    assert venue.metrics == {"members": 900, "online": 100, "boosts": 1}
    assert len(upstream.requests) == 1


@pytest.mark.parametrize("variant", [None, "temporary"])
def test_all_invites_to_a_server_give_the_same_venue(upstream, world, variant):
    world.add(replace(ACME, variant=variant))
    world.short_links["https://discord.gg/AbC123x"] = URL
    assert server(upstream, "https://discord.com/invite/AbC123x") == server(upstream)


def test_a_code_that_another_server_claims_gives_another_venue(upstream, world):
    first = server(upstream)
    world.add(replace(ACME, id=2))
    assert server(upstream).platform_key != first.platform_key
    assert upstream.reread(first) == NoGraph("error", "upstream_unavailable:handle_taken")


def test_a_server_is_reread_through_its_vanity_name(upstream, world):
    venue = server(upstream)
    world.add(replace(ACME, title="Acme Two"))
    assert upstream.reread(venue) == replace(venue, title="Acme Two")


def test_a_dead_vanity_name_does_not_mark_the_server_gone(upstream, world):
    venue = server(upstream)
    world.add(replace(ACME, handle="acme2"))
    assert upstream.reread(venue) == NoGraph("error", "upstream_unavailable:no_lasting_invite")


def test_a_server_without_a_vanity_name_is_not_called_again(upstream, world):
    world.add(replace(ACME, variant="temporary"))
    assert upstream.reread(server(upstream)).cause == "upstream_unavailable:no_lasting_invite"
    assert len(upstream.requests) == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"state": "gone"}, "no_such_invite"),
        ({"variant": "expired"}, "invite_expired"),
        ({"variant": "friend"}, "invite_to_no_server"),
    ],
)
def test_an_invite_that_leads_to_no_server_is_not_found(upstream, world, change, cause):
    world.add(replace(ACME, **change))
    assert upstream.look_up(URL) == NoGraph("not_found", cause)


@pytest.mark.parametrize(
    ("answer", "detail"),
    [
        (json({"message": "Unknown Invite", "code": 0}, 404), "http_404"),
        (html("<h1>Not here</h1>", 404), "http_404"),
        (json({"message": "internal network error", "code": 40333}, 403), "http_403"),
        (html("<h1>Attention required</h1>", 403), "http_403"),
        (json({"type": 0, "code": "acme"}), "changed_shape"),
    ],
)
def test_a_failure_that_says_nothing_of_the_server_is_an_error(upstream, answer, detail):
    upstream.fault = lambda _request, _right: answer
    assert upstream.look_up(URL) == NoGraph("error", f"upstream_unavailable:{detail}")


@pytest.mark.parametrize(
    ("answer", "seconds"),
    [
        (json({"retry_after": 64.5, "global": False}, 429), 64.5),
        (html("error code: 1015", 429, {"Retry-After": "86400"}), 86_400),
        (html("error code: 1015", 429), 3600),
    ],
)
def test_a_429_stops_the_whole_route(upstream, answer, seconds):
    upstream.fault = lambda _request, _right: answer

    async def two_invites(processor):
        assert await look_up(processor, URL) == NoGraph("error", "rate_limited", seconds)
        with pytest.raises(Deferred) as deferred:
            await look_up(processor, "https://discord.gg/other")
        return deferred.value.seconds

    assert upstream.run(two_invites) == pytest.approx(seconds, abs=10)
    assert len(upstream.requests) == 1


def test_the_pace_stays_under_half_of_the_hidden_limit():
    assert 600 / DISCORD.interval < 250 / 2
