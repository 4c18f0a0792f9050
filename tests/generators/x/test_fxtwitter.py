from dataclasses import replace

import orjson
import pytest

from generators.contract.errors import Deferred
from socialgraph.demo.simulator.messages import html, json
from socialgraph.demo.simulator.providers.x import post_id, url_of
from socialgraph.demo.simulator.providers.x.fxtwitter import HOST, finds_nothing
from tests.support.simulator import look_up

FINDS_NOTHING = "upstream_unavailable:provider_finds_nothing"
URLS = ["https://x.com/Acme", f"https://x.com/Acme/status/{post_id(1)}"]


def tombstone(reason, **more):
    return {"type": "tombstone", "reason": reason, **more}


@pytest.mark.parametrize(
    ("answer", "status", "cause"),
    [
        (json({"error": "No User-Agent"}, 401), "error", "upstream_unavailable:http_401"),
        (html("<h1>Not found</h1>", 404), "error", "upstream_unavailable:http_404"),
        (json({"code": 404}, 404), "error", "upstream_unavailable:changed_shape"),
        (json({"code": 401, "status": None}, 401), "blocked", "private_post"),
        (json({"code": 404, "status": None}, 404), "not_found", "no_such_post"),
        (json({"code": 404, "status": tombstone("deleted")}, 404), "not_found", "post_deleted"),
        (json({"code": 404, "status": tombstone("suspended")}, 404), "suspended", "author_suspended"),
        (json({"code": 404, "status": tombstone("private")}, 404), "blocked", "private_post"),
        (json({"code": 404, "status": tombstone("blocked")}, 404), "blocked", "hidden_by_author"),
        (json({"code": 404, "status": tombstone("unavailable")}, 404), "not_found", "no_such_post"),
        (
            json({"code": 404, "status": tombstone("novel")}, 404),
            "error",
            "upstream_unavailable:changed_shape",
        ),
    ],
)
def test_each_refusal_of_a_post_has_its_status(upstream, answer, status, cause):
    upstream.fault = lambda request, right: answer if request.path.endswith(post_id(1)) else right
    result = upstream.look_up(URLS[1])
    assert (result.status, result.cause) == (status, cause)


@pytest.mark.parametrize("url", URLS)
def test_not_found_is_an_error_and_pauses_the_provider_while_it_finds_nothing(upstream, url):
    upstream.fault = finds_nothing

    async def work(processor):
        result = await look_up(processor, url)
        with pytest.raises(Deferred):
            await look_up(processor, url)
        return result

    result = upstream.run(work)
    assert (result.status, result.cause) == ("error", FINDS_NOTHING)


def test_what_was_found_before_an_outage_does_not_vouch_for_it(upstream, person):
    async def work(processor):
        before = await look_up(processor, url_of(person(1, "gone", state="gone")))
        upstream.fault = finds_nothing
        return before.cause, (await look_up(processor, url_of(person()))).cause

    assert upstream.run(work) == ("no_such_account", FINDS_NOTHING)


def test_profiles_that_are_found_do_not_vouch_for_posts(upstream, post):
    upstream.fault = lambda request, right: (
        finds_nothing(request, right) if "status" in request.path else right
    )
    assert [result.status for result in upstream.look_up_all(URLS)] == ["ok", "error"]


def test_many_missing_urls_share_a_few_checks(upstream, person):
    urls = [url_of(person(n, f"gone{n}", state="gone")) for n in range(100, 400)]
    assert {result.status for result in upstream.look_up_all(urls)} == {"not_found"}
    assert 300 < upstream.counts[HOST] <= 320


def test_a_quote_that_is_merely_not_nested_is_fetched_by_id(upstream, post):
    def unnested(request, right):
        if not request.path.endswith(post_id(1)):
            return right
        status = orjson.loads(right.body)["status"] | {"quote": tombstone("unavailable", id=post_id(2))}
        return json({"status": status})

    upstream.fault = unnested
    post(2, text="Still there")
    assert upstream.look_up(url_of(post(1, quotes=2))).graph.bundles[1].content.text == "Still there"


def test_a_server_of_our_own_may_be_on_a_private_address(upstream, person):
    upstream.hosts[upstream.origin.removeprefix("http://")] = upstream.hosts.pop(HOST)
    config = replace(upstream.config(), upstream=None, pacing=True, fxtwitter_url=upstream.origin)
    assert upstream.look_up(url_of(person()), config).status == "ok"
