from dataclasses import replace

import orjson
import pytest

from socialgraph.demo.simulator.messages import html, json, redirect
from socialgraph.demo.simulator.providers.reddit import post_id, url_of
from socialgraph.demo.simulator.world import Person, Place, Post
from tests.support.answers import answer, bundles, outcome, paths

SUBREDDIT = "https://www.reddit.com/r/place1/"


def post(upstream, n=1, **fields):
    upstream.world.add(Person(platform="reddit", id=n, handle=f"person{n}"))
    upstream.world.add(Place(platform="reddit", id=n, handle=f"Place{n}", title="A place"))
    fields = {"author": n, "place": n, "title": "Launch day"} | fields
    return url_of(upstream.world.add(Post(platform="reddit", id=post_id(n), **fields)))


def test_a_posts_subreddit_equals_the_one_of_its_url(upstream):
    assert bundles(upstream, post(upstream))[0].venue == bundles(upstream, SUBREDDIT)[0].venue


def test_a_crosspost_is_a_chain_that_costs_four_calls(upstream):
    original = post(upstream, 2)
    first, second = bundles(upstream, post(upstream, quotes=post_id(2)))
    assert len(paths(upstream)[1:]) == 4
    assert first.parent_ref == second.ref
    assert replace(second, ref="0") == bundles(upstream, original)[0]


def test_a_chain_is_followed_past_what_is_nested(upstream):
    urls = [post(upstream, n, quotes=post_id(n + 1) if n < 5 else None) for n in range(1, 6)]
    assert [each.creator.handle for each in bundles(upstream, urls[0])] == [f"person{n}" for n in range(1, 6)]


@pytest.mark.parametrize("fate", [{"state": "gone"}, {"variant": "deleted"}])
def test_a_deleted_original_is_unavailable(upstream, fate):
    post(upstream, 2, **fate)
    (bundle,) = bundles(upstream, post(upstream, quotes=post_id(2)))
    assert bundle.original == "unavailable"


def test_a_comments_post_is_no_parent(upstream):
    (bundle,) = bundles(upstream, post(upstream, variant="comment"))
    assert (bundle.content.platform_key, bundle.original) == (f"t1_{post_id(1)}", None)
    assert bundle.content.data["post_key"] == f"t3_{post_id(0)}"


def test_a_profile_is_no_venue(upstream):
    (bundle,) = bundles(upstream, post(upstream, place=None))
    assert bundle.venue is None
    assert bundles(upstream, "https://www.reddit.com/r/u_person1")[0].creator == bundle.creator


def test_links_in_markdown_are_outbound(upstream):
    url = post(upstream, text=r"[site](https://acme.example.com/a\_b), more", link="https://b.example.com/c")
    expected = ("https://b.example.com/c", "https://acme.example.com/a_b")
    assert bundles(upstream, url)[0].content.outbound_urls == expected


def test_a_hundred_posts_share_one_call(upstream):
    urls = [post(upstream, n, author=1, place=1) for n in range(1, 101)]
    assert {result.status for result in upstream.look_up_all(urls, upstream.full_config())} == {"ok"}
    assert sorted(paths(upstream)) == [
        "/api/info",
        "/api/info",
        "/api/v1/access_token",
        "/user/person1/about",
    ]


def test_subreddits_share_one_call(upstream):
    urls = [url_of(upstream.world.add(Place(platform="reddit", id=n, handle=f"Sub{n}"))) for n in range(1, 9)]
    assert {result.status for result in upstream.look_up_all(urls, upstream.full_config())} == {"ok"}
    assert paths(upstream)[1:] == ["/api/info"]


def test_a_post_of_a_changed_shape_fails_alone(upstream):
    urls = [post(upstream, 1, title="odd"), post(upstream, 2)]
    upstream.fault = lambda _, right: replace(right, body=right.body.replace(b'"odd"', orjson.dumps([1])))
    assert [each.status for each in upstream.look_up_all(urls, upstream.full_config())] == ["error", "ok"]


def test_a_refused_batch_blocks_none_of_its_posts(upstream):
    answer(upstream, {"/api/info": json({"error": 403}, 403)})
    results = upstream.look_up_all([post(upstream, 1), post(upstream, 2)], upstream.full_config())
    assert {result.status for result in results} == {"error"}


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        ("gone", ("not_found", "no_such_subreddit")),
        ("suspended", ("suspended", "subreddit_banned")),
        ("private", ("blocked", "private_subreddit")),
    ],
)
def test_a_subreddits_fate_is_the_same_on_every_path(upstream, state, expected):
    url = post(upstream)
    venue = bundles(upstream, SUBREDDIT)[0].venue
    upstream.world.scripted(Place, "reddit", 1).state = state
    refreshed = upstream.reread(venue, upstream.full_config())
    assert outcome(upstream, SUBREDDIT) == (refreshed.status, refreshed.cause) == expected
    assert bundles(upstream, url)[0].venue is None


@pytest.mark.parametrize(
    ("response", "expected"),
    [
        (json({"message": "Not Found", "error": 404}, 404), ("not_found", "no_such_subreddit")),
        (json({"reason": "gated", "error": 403}, 403), ("blocked", "gated_subreddit")),
        (json({"message": "Forbidden", "error": 403}, 403), ("blocked", "forbidden")),
        (html("Blocked by network security", 403), ("error", "upstream_unavailable:http_403")),
        (html("Unavailable", 451), ("blocked", "taken_down")),
        (html("Unknown error", 520), ("error", "upstream_unavailable:http_520")),
        (redirect("/login"), ("error", "upstream_unavailable:changed_shape")),
    ],
)
def test_each_refusal_has_its_status(upstream, response, expected):
    upstream.world.add(Place(platform="reddit", id=1, handle="place1", state="gone"))
    answer(upstream, {"/about": response})
    assert outcome(upstream, SUBREDDIT) == expected


def test_a_share_link_that_ends_at_the_posting_form_is_dead(upstream):
    answer(upstream, {"/s/": redirect("/r/place1/submit/", 307)})
    assert outcome(upstream, f"{SUBREDDIT}s/AbC123xyzQ") == ("not_found", "dead_link")


@pytest.mark.parametrize("variant", [None, "comment"])
def test_a_refresh_reports_what_its_author_deleted(upstream, variant):
    content = bundles(upstream, post(upstream, variant=variant))[0].content
    post(upstream, variant="deleted")
    assert upstream.reread(content, upstream.full_config()).cause == "deleted_by_author"
