import pytest

from generators.contract.objects import Mention
from socialgraph.demo.simulator.messages import json
from socialgraph.demo.simulator.providers.tiktok import post_id, url_of
from socialgraph.demo.simulator.world import Person, Post
from tests.support.answers import answer, bundles, outcome

PROFILE = "https://www.tiktok.com/@acme"
VIDEO = f"{PROFILE}/video/{post_id(1)}"
MISSING = {"error": "not_found", "errorStatus": 404}


def post(upstream, **fields):
    upstream.world.add(Person(platform="tiktok", id=11, handle="acme"))
    return url_of(upstream.world.add(Post(platform="tiktok", id=post_id(1), **{"author": 11} | fields)))


def test_a_post_keeps_its_mentions_hashtags_and_links(upstream):
    url = post(upstream, text="gm @acme @acme #moon https://acme.example.com/a")
    content = bundles(upstream, url)[0].content
    assert content.mentions == (Mention("11", None),)
    assert content.data["hashtags"] == ["moon"]
    assert content.outbound_urls == ("https://acme.example.com/a",)


def test_a_photo_post_is_asked_for_in_the_video_form(upstream):
    assert bundles(upstream, post(upstream, variant="photo"))[0].content.subtype == "photo"
    assert dict(upstream.requests[0].query) == {"url": f"https://www.tiktok.com/@_/video/{post_id(1)}"}


def test_the_handle_in_a_posts_url_is_not_believed(upstream):
    post(upstream)
    assert bundles(upstream, VIDEO.replace("acme", "famous"))[0].creator.handle == "acme"


def test_a_users_sound_comes_with_its_owner_and_a_key_of_its_own(upstream):
    (bundle,) = bundles(upstream, post(upstream, variant="sound", title="Acme theme"))
    assert (bundle.content.platform_key, bundle.creator.handle) == (f"music:{post_id(1)}", "acme")
    assert upstream.reread(bundle.content, upstream.full_config()) == bundle.content


@pytest.mark.parametrize(
    ("path", "key"), [("/tag/AcmeCoin", "tag:acmecoin"), ("/search?q=Acme%20%20Coin", "search:acme coin")]
)
def test_tags_and_searches_need_no_call(upstream, path, key):
    result = upstream.look_up(f"https://www.tiktok.com{path}")
    assert (result.graph.bundles[0].content.platform_key, result.attempted) == (key, False)


def test_a_private_account_is_stored_as_private(upstream):
    upstream.world.add(Person(platform="tiktok", id=11, handle="acme", state="private"))
    assert bundles(upstream, PROFILE)[0].creator.private


def test_a_private_post_is_blocked(upstream):
    assert outcome(upstream, post(upstream, state="private")) == ("blocked", "private_post")


@pytest.mark.parametrize("status", [200, 404])
@pytest.mark.parametrize(
    ("url", "body", "expected"),
    [
        (PROFILE, {"account_deactivated": True, "message": "Account deactivated"}, "suspended"),
        (PROFILE, {"account_deactivated": True, "message": "Account doesn't exist"}, "not_found"),
        (PROFILE, MISSING, "not_found"),
        (VIDEO, MISSING | {"message": "Post not found"}, "not_found"),
    ],
)
def test_the_body_decides_whatever_the_status(upstream, url, body, status, expected):
    answer(upstream, {"/": json({"success": True} | body, status)})
    assert outcome(upstream, url)[0] == expected


def test_the_missing_code_alone_is_not_believed(upstream):
    answer(upstream, {"/": json({"success": True, "status_code": 10204, "aweme_detail": None})})
    assert outcome(upstream, VIDEO)[0] == "error"
