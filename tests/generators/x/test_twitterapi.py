from dataclasses import replace

import orjson
import pytest

from generators.contract.errors import Skip
from generators.transport.meter import Meter
from socialgraph.demo.simulator.messages import json
from socialgraph.demo.simulator.providers.x import url_of
from tests.support.simulator import ALL_KEYS, look_up

PAID, FREE = "api.twitterapi.io", "api.fxtwitter.com"


def answering(answer):
    return lambda request, right: answer if request.host == PAID else right


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (json({"error": "Unauthorized"}, 401), "credential_rejected"),
        (json({"message": "API key required."}, 403), "credential_missing"),
        (json({"detail": "Not Found"}, 404), "upstream_unavailable:http_404"),
        (json({"status": "error", "msg": "busy", "data": None}), "upstream_unavailable:provider_error"),
        (json({"status": "success", "data": None}), "upstream_unavailable:changed_shape"),
        (json({"data": {"unavailable": True}}), "upstream_unavailable:account_unavailable"),
    ],
)
def test_a_failure_is_never_taken_for_a_missing_account(upstream, answer, cause):
    upstream.fault = answering(answer)
    result = upstream.look_up("https://x.com/Acme", upstream.full_config())
    assert (result.status, result.cause) == ("error", cause)


def test_posts_and_their_authors_go_in_batches(upstream, post, person):
    urls = [url_of(post(n, author=person(100 + n % 7, f"author{n % 7}").id)) for n in range(1, 101)]
    results = upstream.look_up_all(urls, upstream.full_config())
    assert all(result.graph.bundles[0].creator for result in results)
    assert upstream.counts == {PAID: 3}
    assert {request.headers["X-API-Key"] for request in upstream.requests} == {ALL_KEYS["TWITTERAPI_KEY"]}


def test_a_post_and_its_author_cost_what_the_provider_charges(upstream, post):
    meter = Meter()
    upstream.run(lambda processor: look_up(processor, url_of(post(1)), meter), upstream.full_config())
    assert (meter.calls, meter.credits) == (2, 33)


@pytest.mark.parametrize("field", ["text", "id"])
def test_a_misshapen_post_in_a_batch_is_an_error_and_fails_alone(upstream, post, field):
    def spoil(_request, right):
        body = orjson.loads(right.body)
        if "tweets" in body:
            del body["tweets"][0][field]
        return json(body)

    upstream.fault = spoil
    results = upstream.look_up_all([url_of(post(1)), url_of(post(2))], upstream.full_config())
    assert [result.status for result in results] == ["error", "ok"]


def test_a_post_cut_in_the_middle_of_an_emoji_fails_neither_itself_nor_its_batch(upstream, post):
    upstream.fault = lambda _request, right: replace(right, body=right.body.replace(b"HALF", rb"\ud83d"))
    urls = [url_of(post(1, text="gm HALF")), url_of(post(2, text="gn"))]
    results = upstream.look_up_all(urls, upstream.full_config())
    assert [result.graph.bundles[0].content.text for result in results] == ["gm \ufffd", "gn"]


@pytest.mark.parametrize("settings", [{"keys": ALL_KEYS}, {"paid": True}])
def test_the_free_provider_answers_when_the_paid_one_is_off_or_has_no_key(upstream, post, settings):
    assert upstream.look_up(url_of(post(1)), upstream.config(**settings)).status == "ok"
    assert upstream.counts == {FREE: 1}


def test_no_further_paid_call_goes_out_once_the_credit_is_spent(upstream, post):
    upstream.fault = answering(json({"error": "Unauthorized"}, 402))
    urls = [url_of(post(1)), url_of(post(2)), "https://x.com/i/communities/77"]

    async def work(processor):
        return [(await look_up(processor, url)).status for url in urls]

    assert upstream.run(work, upstream.full_config()) == ["ok", "ok", "skipped_paid"]
    assert upstream.counts[PAID] == 1


def test_a_look_up_is_finished_for_free_when_the_budget_ends_midway(upstream, post):
    post(2)
    url = url_of(post(1, quotes=2))

    async def work(processor):
        admit = processor.executor.gate.admit

        async def within_budget(provider, credits):
            if credits and upstream.counts[PAID]:
                raise Skip("skipped_paid", "budget_spent")
            return await admit(provider, credits)

        processor.executor.gate.admit = within_budget
        return await look_up(processor, url)

    assert upstream.run(work, upstream.full_config()) == upstream.look_up(url)
    assert upstream.counts[PAID] == 1
