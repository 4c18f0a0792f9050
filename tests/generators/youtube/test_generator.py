import asyncio
from dataclasses import replace

import orjson
import pytest

from generators.contract.generator import Known
from generators.contract.results import NoGraph, NotCalled
from generators.transport.meter import Meter
from socialgraph.demo.simulator.messages import json
from socialgraph.demo.simulator.providers.youtube import channel_id, post_id, url_of
from socialgraph.demo.simulator.world import Person, Post
from tests.support.simulator import look_up

ACME = Person(
    platform="youtube", id=11, handle="acme", name="Acme", link="https://acme.example.com/", followers=5
)
VIDEO = Post(platform="youtube", id=post_id(0), author=11, title="Launch day", likes=7)
PLAYLIST = Post(platform="youtube", id="PLaBcDeFgHiJkLmNoP", author=11, title="Talks", likes=3)


@pytest.fixture(autouse=True)
def world(upstream):
    for thing in (ACME, VIDEO, PLAYLIST):
        upstream.world.add(thing)
    return upstream.world


@pytest.fixture
def keyed(upstream):
    return upstream.config(keys={"YOUTUBE_KEY": "secret"})


@pytest.fixture
def bundle_of(upstream, keyed):
    return lambda thing: upstream.look_up(url_of(thing), keyed).graph.bundles[0]


def change_first_item(upstream, resource, change):
    def fault(request, right):
        page = orjson.loads(right.body)
        if request.path.endswith(resource):
            change(page["items"][0])
        return json(page)

    upstream.fault = fault


def test_without_a_key_nothing_is_called(upstream):
    results = upstream.look_up_all([url_of(thing) for thing in (ACME, VIDEO, PLAYLIST)])
    assert results == [NotCalled("skipped_no_key", "no_key:SOCIALGRAPH_YOUTUBE_KEY")] * 3
    assert upstream.requests == []


def test_the_key_travels_in_a_header_alone(upstream, bundle_of):
    bundle_of(VIDEO)
    assert {request.headers["X-Goog-Api-Key"] for request in upstream.requests} == {"secret"}
    assert not any("secret" in request.query.values() for request in upstream.requests)


def test_every_path_to_a_channel_gives_the_same_account(upstream, keyed, bundle_of):
    account = bundle_of(ACME).creator
    urls = [url_of(VIDEO), url_of(PLAYLIST), account.url, "https://youtube.com/user/acme"]
    assert [upstream.look_up(url, keyed).graph.bundles[0].creator for url in urls] == [account] * 4
    assert (account.platform_key, account.outbound_urls) == (channel_id(11), ("https://acme.example.com/",))


def test_videos_and_playlists_have_their_own_fields(bundle_of):
    video, playlist = bundle_of(VIDEO).content, bundle_of(PLAYLIST).content
    assert (video.subtype, video.metrics["likes"], video.data["duration_seconds"]) == ("video", 7, 200)
    assert (playlist.subtype, playlist.metrics) == ("playlist", {"videos": 3})


def test_a_hundred_videos_of_a_hundred_channels_take_four_calls(upstream, keyed, world):
    videos = [world.add(replace(VIDEO, id=post_id(n), author=100 + n)) for n in range(100)]
    results = upstream.look_up_all(map(url_of, videos), keyed)
    assert [result.graph.bundles[0].creator.handle for result in results] == [
        f"u{100 + n}" for n in range(100)
    ]
    assert len(upstream.requests) == 4


@pytest.mark.parametrize("things", [(ACME, VIDEO), (VIDEO, ACME)])
def test_a_channel_is_shared_between_its_handle_and_its_id(upstream, keyed, things):
    async def in_turn(processor):
        return [(await look_up(processor, url_of(thing))).status for thing in things]

    assert upstream.run(in_turn, keyed) == ["ok", "ok"]
    assert len(upstream.requests) == 2


def test_a_missing_video_does_not_shift_its_batch(upstream, keyed, world):
    gone = world.add(replace(VIDEO, id=post_id(1), state="gone"))
    first, second = upstream.look_up_all([url_of(gone), url_of(VIDEO)], keyed)
    assert (first.status, second.graph.bundles[0].content.platform_key) == ("not_found", VIDEO.id)


def test_an_unreadable_video_fails_alone(upstream, keyed, world):
    other = world.add(replace(VIDEO, id=post_id(1)))
    change_first_item(upstream, "videos", lambda item: item.pop("snippet"))
    results = upstream.look_up_all([url_of(VIDEO), url_of(other)], keyed)
    assert [result.status for result in results] == ["error", "ok"]


def test_a_hidden_subscriber_count_is_null(upstream, bundle_of):
    change_first_item(
        upstream, "channels", lambda item: item["statistics"].update(hiddenSubscriberCount=True)
    )
    assert bundle_of(ACME).creator.metrics["subscribers"] is None


def test_an_old_custom_name_is_no_handle(upstream, bundle_of):
    change_first_item(upstream, "channels", lambda item: item["snippet"].update(customUrl="acme"))
    assert bundle_of(VIDEO).creator.handle is None


def test_rereading_follows_the_channel_and_not_its_old_handle(upstream, keyed, world, bundle_of):
    account = bundle_of(ACME).creator
    world.add(replace(ACME, handle="acme2"))
    world.add(replace(ACME, id=22))
    assert upstream.reread(account, keyed) == replace(account, handle="acme2")
    assert bundle_of(ACME).creator.platform_key == channel_id(22)


def test_rereading_fifty_videos_takes_one_call(upstream, keyed, world):
    ids = [world.add(replace(VIDEO, id=post_id(n))).id for n in range(50)]
    known = [Known("content", id, "video", None, "") for id in ids]
    videos = upstream.run(lambda p: asyncio.gather(*(p.reread("youtube", k, Meter()) for k in known)), keyed)
    assert [video.platform_key for video in videos] == ids
    assert len(upstream.requests) == 1


@pytest.mark.parametrize(("thing", "name"), [(ACME, "channel"), (VIDEO, "video"), (PLAYLIST, "playlist")])
def test_looking_up_and_rereading_agree_on_what_is_gone(upstream, keyed, world, bundle_of, thing, name):
    stored = next(bundle_of(thing).objects())
    world.add(replace(thing, state="suspended"))
    gone = NoGraph("not_found", f"no_such_{name}")
    assert upstream.reread(stored, keyed) == upstream.look_up(url_of(thing), keyed) == gone
