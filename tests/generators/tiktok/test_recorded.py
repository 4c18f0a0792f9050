from datetime import UTC, datetime

import orjson
import pytest

from generators.contract.objects import Mention
from socialgraph.demo.simulator.messages import json
from tests.support.answers import answer, bundles, needs_recordings, outcome, recorded, unnamed_recordings

pytestmark = needs_recordings


def test_a_video_comes_with_its_authors_real_profile(upstream):
    answer(
        upstream,
        {
            "/video?": recorded("tiktok", "sc_video_7463250363559218474.json"),
            "handle=stoolpresidente": recorded("tiktok", "sc_profile_stoolpresidente.json"),
        },
    )
    (bundle,) = bundles(upstream, "https://www.tiktok.com/@stoolpresidente/video/7463250363559218474")
    author, video = bundle.creator, bundle.content
    assert author == bundles(upstream, "https://www.tiktok.com/@stoolpresidente")[0].creator
    assert (author.platform_key, author.metrics["followers"]) == ("6659752019493208069", 4_100_000)
    assert video.published_at == datetime.fromtimestamp(1737673396, UTC)
    assert video.mentions == (Mention("7195352304136406059", None),)
    assert (video.metrics["views"], video.data["duration_seconds"]) == (355_687, 89.793)
    assert video.data["sound_id"] == "7463250381684476718"


def test_a_sound_is_keyed_by_the_id_in_the_reply(upstream):
    answer(upstream, {"/song": recorded("tiktok", "sc_song.json")})
    (bundle,) = bundles(upstream, "https://www.tiktok.com/music/a-7439295283975702544")
    assert (bundle.content.platform_key, bundle.content.metrics) == (
        "music:6717159721276540930",
        {"posts": 358},
    )
    assert bundle.creator is None


def test_a_video_from_a_search_which_we_never_pay_for_reads_as_a_post(upstream):
    found = orjson.loads(recorded("tiktok", "sc_search_hashtag_fyp.json").body)["aweme_list"][0]
    answer(upstream, {"/video?": json({"aweme_detail": found})})
    content = bundles(upstream, "https://www.tiktok.com/@/video/6862153058223197445")[0].content
    assert (content.data["hashtags"], content.mentions) == (["fyp"], ())


@pytest.mark.parametrize(
    "name",
    ["page_profile_webstoremd.html", "page_video_7608826249200356630.html", "page_video_missing_10204.html"],
)
def test_the_public_page_is_not_read_and_never_passes_for_an_answer(upstream, name):
    answer(upstream, {"/": recorded("tiktok", name)})
    assert outcome(upstream, "https://vm.tiktok.com/ZMabcDEF1/")[0] == "error"


def test_every_recording_is_covered():
    assert unnamed_recordings("tiktok", __file__) == set()
