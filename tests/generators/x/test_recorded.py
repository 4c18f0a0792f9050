"""Real replies, served in place of the simulator's. What a look-up needs besides comes from the simulator."""

import orjson
import pytest

from socialgraph.demo.simulator.messages import json

POST = "https://x.com/i/status/{}"
COMMUNITY_ID = "1900000000000000001"

# file: HTTP status, listed URL, status, cause
REFUSALS = {
    "fx_v1_tweet_private": (401, POST.format(77), "blocked", "private_post"),
    "fx_v2_tweet_missing": (404, POST.format(77), "not_found", "no_such_post"),
    "tapi_tweet_missing": (200, POST.format(77), "not_found", "no_such_post"),
    "tapi_user_missing": (200, "https://x.com/acme", "not_found", "no_such_account"),
    "tapi_user_suspended": (200, "https://x.com/acme", "suspended", "account_suspended"),
    "tapi_error_400_batch": (400, POST.format(77), "error", "upstream_unavailable:http_400"),
    "tapi_error_401": (401, "https://x.com/acme", "error", "credential_rejected"),
    "tapi_error_402": (402, "https://x.com/i/communities/77", "error", "credit_exhausted"),
    "tapi_error_403_key_required": (403, "https://x.com/acme", "error", "credential_missing"),
    "tapi_error_429": (429, "https://x.com/acme", "error", "rate_limited"),
}
# file: for each bundle its post, author, likes, number of mentions, outbound URLs and the end of its text
POSTS = {
    "fx_v1_tweet_plain": [("1972284213232861204", "1818311005698678784", 1194, 0, 0, "#4")],
    "fx_v1_tweet_quote": [
        ("1972518817797669282", "1234564789470420994", 2954, 0, 0, "made."),
        ("1972511906687590482", "1072404907230060544", 8798, 0, 1, "fortune."),
    ],
    "fx_v2_status_quote": [
        ("2121462697787342932", "11768582", 8452, 0, 0, "jensen"),
        ("2121339322385440842", "2121285661831626752", 2122, 0, 1, "Jensen"),
    ],
    "tapi_tweet_plain": [("2109775146097737812", "1879644163769335808", 1627, 2, 0, "🦅")],
    "tapi_tweet_reply": [("2109679246784503829", "951329744804392960", 15, 1, 0, "👀")],
    "tapi_tweet_object_nikolas_dm": [("2101713401009369096", "758264276", 11200, 0, 0, "Ops")],
    "tapi_tweet_quote": [
        ("2109755364648337736", "951329744804392960", 103, 1, 0, "well."),
        ("2109654404702015576", "1626610682773794816", 170, 0, 0, "beginning."),
    ],
    "tapi_tweet_retweet": [
        ("2109476604942643708", "951329744804392960", None, 0, 0, ""),
        ("2109408642697199884", "1626610682773794816", 206, 2, 1, "/worldsfair"),
    ],
}
# file: handle, key, followers, creation time, outbound URLs
ACCOUNTS = {
    "fx_v1_user_elonmusk": ("elonmusk", "44196397", 226854873, "2009-06-02T20:12:29+00:00", 0),
    "tapi_user_nikolas_dm": ("nikolas_dm", "758264276", 5575339, "2012-08-15T01:22:19+00:00", 1),
    "tapi_user_object_jack": ("jack", "12", 10705468, "2006-03-21T20:50:14+00:00", 1),
}
OTHERS = {"jina_error_403_domain_blocked", "tapi_community_placeholders"}

# Recordings of version 1, or of one member alone, are put in the envelope of the call that we make.
ENVELOPES = {
    "fx_v1_tweet_plain": lambda body: {"status": body["tweet"]},
    "fx_v1_tweet_quote": lambda body: {"status": body["tweet"]},
    "tapi_tweet_object_nikolas_dm": lambda body: {"tweets": [body]},
    "tapi_user_object_jack": lambda body: {"data": body},
    "tapi_community_placeholders": lambda body: {
        "community_info": body["community_info"] | {"id": COMMUNITY_ID, "creator": {"id": "12"}}
    },
}


@pytest.fixture
def served(upstream, shared):
    def look_up(name, url, status=200):
        body = orjson.loads((shared / "recorded" / "x" / f"{name}.json").read_bytes())
        answer = json(ENVELOPES.get(name, dict)(body), status)
        key = url.rpartition("/")[2]

        def fault(request, right):
            asked = {request.path.rpartition("/")[2], *request.query.values()}
            if key in asked:
                return answer
            # The recorded original is not in the simulator's world.
            return hidden(request) if any(id in asked for id in originals) else right

        def hidden(request):
            return json({"tweets": []}) if request.query else json({"code": 404, "status": None}, 404)

        originals = [row[0] for row in POSTS.get(name, [])[1:]]
        upstream.fault = fault
        return upstream.look_up(url, upstream.full_config() if name.startswith("tapi") else None)

    return look_up


def test_no_recording_is_left_uncovered(shared):
    names = {path.stem for path in (shared / "recorded" / "x").iterdir()} - {"INDEX"}
    assert names == {*REFUSALS, *POSTS, *ACCOUNTS, *OTHERS}


@pytest.mark.parametrize("name", REFUSALS)
def test_a_recorded_refusal_gives_its_status(served, name):
    http_status, url, status, cause = REFUSALS[name]
    result = served(name, url, http_status)
    assert (result.status, result.cause) == (status, cause)


@pytest.mark.parametrize("name", POSTS)
def test_a_recorded_post_gives_its_chain(served, name):
    bundles = served(name, POST.format(POSTS[name][0][0])).graph.bundles
    for bundle, (*expected, ending) in zip(bundles, POSTS[name], strict=True):
        post = bundle.content
        counts = [post.metrics.get("likes"), len(post.mentions), len(post.outbound_urls)]
        assert [post.platform_key, bundle.creator.platform_key, *counts] == expected
        assert (post.text or "").endswith(ending)
        assert bundle.original is None


@pytest.mark.parametrize("name", ACCOUNTS)
def test_a_recorded_profile_gives_its_account(served, name):
    found = served(name, f"https://x.com/{ACCOUNTS[name][0]}").graph.bundles[0].creator
    facts = found.metrics["followers"], found.created_at.isoformat(), len(found.outbound_urls)
    assert (found.handle, found.platform_key, *facts) == ACCOUNTS[name]


def test_the_recorded_refusal_of_the_reader_leaves_a_trend_without_a_title(served):
    result = served("jina_error_403_domain_blocked", "https://x.com/i/trending/1870000000000000001", 403)
    trend = result.graph.bundles[0].content
    assert (trend.title, trend.published_at.year) == (None, 2024)


def test_the_documented_community_is_read_and_dated_by_its_id(served):
    result = served("tapi_community_placeholders", f"https://x.com/i/communities/{COMMUNITY_ID}")
    venue = result.graph.bundles[0].venue
    assert (venue.metrics, venue.created_at.year) == ({"members": 123, "moderators": 123}, 2025)
