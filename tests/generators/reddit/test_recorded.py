from dataclasses import replace
from datetime import UTC, datetime

import orjson
import pytest

from socialgraph.demo.simulator.messages import json
from tests.support.answers import answer, bundles, needs_recordings, outcome, recorded, unnamed_recordings

pytestmark = needs_recordings
HOME = "https://www.reddit.com"
# For authors whose profiles were not recorded.
NO_PROFILE = json({"data": {"is_suspended": True}})


def post_listing(name):
    """The first of a comment page's two listings is what `/api/info` gives for its post."""
    return json(orjson.loads(recorded("reddit", name).body)[0])


def test_a_text_post_comes_with_its_author_and_subreddit(upstream):
    about = orjson.loads(recorded("reddit", "subreddit_redditdev.json").body)
    answer(
        upstream,
        {
            "id=t3_3xdf11": recorded("reddit", "post_3xdf11.json"),
            "id=t5_2qizd": json({"data": {"children": [about]}}),
            "/user/spez/": recorded("reddit", "user_spez.json"),
            "sr_name": recorded("reddit", "info_empty.json"),
            "/r/redditdev/about": json(about),
        },
    )
    (bundle,) = bundles(upstream, "https://redd.it/3xdf11")
    assert [each.platform_key for each in bundle.objects()] == ["t3_3xdf11", "t2_1w72", "t5_2qizd"]
    assert (bundle.creator.bio, bundle.creator.metrics["total_karma"]) == ("Reddit CEO", None)
    assert bundle.creator.created_at == datetime.fromtimestamp(1118030400, UTC)
    assert not any("3xdf11" in url for url in bundle.content.outbound_urls)
    assert bundle.venue == bundles(upstream, f"{HOME}/r/redditdev")[0].venue


def test_subreddits_are_matched_by_name(upstream):
    answer(upstream, {"sr_name": recorded("reddit", "info_sr_name.json")})
    results = upstream.look_up_all([f"{HOME}/r/NL", f"{HOME}/r/redditdev"], upstream.full_config())
    assert [each.graph.bundles[0].venue.platform_key for each in results] == ["t5_247d", "t5_2qizd"]


def test_a_share_link_leads_to_its_post(upstream):
    location = f"{HOME}/r/redditdev/comments/2gmzqe/praw_https/?share_id=oqq&utm_source=share"
    answer(
        upstream,
        {
            "/s/WNauetbiNG": recorded("reddit", "share_link_301_post.html", 301, {"Location": location}),
            "/user/": NO_PROFILE,
            "id=t3_2gmzqe": post_listing("comments_2gmzqe.json"),
        },
    )
    assert bundles(upstream, f"{HOME}/r/redditdev/s/WNauetbiNG")[0].content.platform_key == "t3_2gmzqe"


def test_a_comment_names_its_post_and_what_it_answers(upstream):
    answer(upstream, {"id=t1_": recorded("reddit", "info_comment_cklhv0f.json"), "/user/": NO_PROFILE})
    (bundle,) = bundles(upstream, f"{HOME}/r/redditdev/comments/2gmzqe/x/cklhv0f/")
    assert bundle.content.data == {"post_key": "t3_2gmzqe", "reply_to_key": "t1_cklfmye"}


def test_a_crosspost_leads_to_its_original(upstream):
    answer(
        upstream,
        {
            "id=t3_hmkfma": post_listing("comments_crosspost_hmkfma.json"),
            "t5_7ss0q": recorded("reddit", "info_subreddit_t5_7ss0q.json"),
            "kwwxis2": NO_PROFILE,
            "<username>": recorded("reddit", "user_crossposter.json"),
        },
    )
    first, second = bundles(upstream, "https://redd.it/hmkfma")
    assert [each.platform_key for each in first.objects()] == ["t3_hmkfma", "t2_3ebyblla", "t5_7ss0q"]
    assert first.content.outbound_urls == ()
    assert (second.content.platform_key, second.content.text) == ("t3_6vx01b", "crossposting")


def test_a_deleted_post_has_no_author_and_no_text(upstream):
    answer(upstream, {"id=t3_": post_listing("comments_deleted_author.json")})
    (bundle,) = bundles(upstream, "https://redd.it/l6g771")
    assert (bundle.creator, bundle.content.text, bundle.content.outbound_urls) == (None, None, ())
    assert bundle.content.data["removed_by"] == "deleted"


def test_the_call_by_id_names_the_user_to_read(upstream):
    answer(
        upstream,
        {
            "/user/spez/": recorded("reddit", "user_spez.json"),
            "account_ids": recorded("reddit", "user_data_by_account_ids.json"),
        },
    )
    account = bundles(upstream, f"{HOME}/user/spez")[0].creator
    assert upstream.reread(replace(account, handle=None), upstream.full_config()) == account


@pytest.mark.parametrize(
    ("path", "part", "name", "status", "expected"),
    [
        ("/comments/abc", "/info", "info_empty.json", 200, ("not_found", "no_such_post")),
        ("/user/acme", "/about", "user_suspended.json", 200, ("suspended", "account_suspended")),
        ("/r/acme", "/about", "error_403_quarantined.json", 403, ("blocked", "quarantined_subreddit")),
        ("/r/acme", "/about", "error_404_banned.json", 404, ("suspended", "subreddit_banned")),
        ("/user/acme", "/about", "error_401_invalid_token.json", 401, ("error", "credential_rejected")),
        ("/user/acme", "/access_token", "error_429.json", 429, ("error", "rate_limited")),
    ],
)
def test_a_refusal_gives_its_status(upstream, path, part, name, status, expected):
    answer(
        upstream, {part: recorded("reddit", name, status), "sr_name": recorded("reddit", "info_empty.json")}
    )
    assert outcome(upstream, HOME + path) == expected


def test_every_recording_is_covered():
    assert unnamed_recordings("reddit", __file__) == set()
