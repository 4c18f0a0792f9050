import pytest

from socialgraph.demo.simulator.messages import json
from socialgraph.demo.simulator.providers.instagram import post_id, url_of
from socialgraph.demo.simulator.world import Person, Post
from tests.support.answers import answer, bundles, outcome

PROFILE = "https://www.instagram.com/acme/"
MISSING = {"success": True, "error": "not_found", "errorStatus": 404}


def post(upstream, **fields):
    upstream.world.add(Person(platform="instagram", id=11, handle="acme"))
    return url_of(upstream.world.add(Post(platform="instagram", id=post_id(1), author=11, **fields)))


@pytest.mark.parametrize("subtype", ["photo", "video", "reel", "carousel"])
def test_the_reply_decides_the_subtype_and_the_number_is_the_key(upstream, subtype):
    content = bundles(upstream, post(upstream, variant=subtype))[0].content
    assert (content.subtype, content.platform_key, content.text) == (subtype, "3500000000000000001", None)


@pytest.mark.parametrize(
    ("status", "message", "expected"),
    [
        (404, "Profile is restricted", ("blocked", "restricted_account")),
        (200, "Profile is restricted", ("blocked", "restricted_account")),
        (200, "Profile is private", ("blocked", "private_account")),
        (404, "Profile is unavailable on Instagram", ("not_found", "account_unavailable")),
        (200, "Account doesn't exist", ("not_found", "no_such_account")),
        (404, "Something new", ("error", "upstream_unavailable:changed_shape")),
    ],
)
def test_only_the_message_decides_what_became_of_a_profile(upstream, status, message, expected):
    answer(upstream, {"/": json(MISSING | {"message": message}, status)})
    assert outcome(upstream, PROFILE) == expected


@pytest.mark.parametrize(
    ("state", "expected"), [("gone", ("not_found", "no_such_post")), ("private", ("blocked", "restricted"))]
)
def test_a_missing_post_and_a_closed_one_differ(upstream, state, expected):
    assert outcome(upstream, post(upstream, state=state)) == expected


def test_no_media_and_no_known_message_is_an_error(upstream):
    answer(upstream, {"/": json({"success": True, "data": {"xdt_shortcode_media": None}})})
    assert outcome(upstream, post(upstream))[0] == "error"


def test_a_readable_post_outlives_its_authors_age_gate(upstream):
    answer(upstream, {"/profile": json({"error": "forbidden", "message": "Profile is age restricted"}, 403)})
    (bundle,) = bundles(upstream, post(upstream, text="gm"))
    assert (bundle.creator, bundle.content.text) == (None, "gm")


@pytest.mark.parametrize(("handle_now", "expected"), [("acme2", "acme2"), ("acme", None)])
def test_a_restricted_handle_closes_only_the_account_that_holds_it(upstream, handle_now, expected):
    post(upstream)
    known = bundles(upstream, PROFILE)[0].creator
    upstream.world.add(Person(platform="instagram", id=11, handle=handle_now))
    restricted = json({**MISSING, "message": "Profile is restricted"}, 404)
    upstream.fault = lambda request, right: restricted if request.query.get("handle") == "acme" else right
    found = upstream.reread(known, upstream.full_config())
    assert found.handle == expected if expected else found.cause == "restricted_account"
