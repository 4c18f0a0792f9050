import time
from dataclasses import replace

import orjson
import pytest

from generators.contract.results import NoGraph
from generators.github.client import policy
from socialgraph.demo.simulator.messages import Response, html, json, redirect
from socialgraph.demo.simulator.world import Post

URL = "https://github.com/acme/widget"


def refusal(status, message, headers=None, **more):
    return json({"message": message, **more}, status, headers)


@pytest.fixture(autouse=True)
def widget(upstream):
    upstream.world.add(Post(platform="github", id="acme/widget", author=11))


@pytest.mark.parametrize(
    ("answer", "result"),
    [
        (refusal(451, "Blocked", block={"reason": "dmca"}), ("blocked", "dmca_takedown")),
        (refusal(403, "Blocked", block={"reason": "tos"}), ("blocked", "terms_of_service_block")),
        (refusal(403, "Blocked", block={"reason": "unavailable"}), ("blocked", "access_blocked")),
        (refusal(403, "Slow down", {"Retry-After": "90"}), ("error", "rate_limited", 90)),
        (refusal(403, "You have exceeded a Secondary Rate Limit"), ("error", "rate_limited", 60)),
        (refusal(403, "An abuse detection mechanism"), ("error", "rate_limited", 60)),
        (refusal(429, "Slow down"), ("error", "rate_limited", 60)),
        (refusal(401, "Bad credentials"), ("error", "credential_rejected")),
        (refusal(403, "Sorry. Your account was suspended"), ("error", "credential_rejected")),
        (refusal(403, "Forbidden"), ("error", "upstream_unavailable:http_403")),
        (html("<h1>Unicorn</h1>", 502), ("error", "upstream_unavailable:http_502")),
        (html("<h1>Not here</h1>", 404), ("error", "upstream_unavailable:not_json")),
        (json({}, 404), ("error", "upstream_unavailable:changed_shape")),
        (Response(304), ("error", "upstream_unavailable:http_304")),
        (redirect("https://other.example.com/"), ("error", "upstream_unavailable:redirect_to_another_host")),
    ],
)
def test_each_failure_has_its_own_result(upstream, answer, result):
    upstream.fault = lambda _request, _right: answer
    assert upstream.look_up(URL) == NoGraph(*result)


def test_a_spent_hour_is_waited_out_until_its_reset(upstream):
    headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(int(time.time()) + 1800)}
    upstream.fault = lambda _request, _right: refusal(403, "No", headers)
    assert upstream.look_up(URL).retry_after == pytest.approx(1800, abs=30)
    assert len(upstream.requests) == 1


def test_a_private_repository_that_the_token_can_read_is_blocked(upstream):
    upstream.fault = lambda _request, right: replace(
        right, body=orjson.dumps(orjson.loads(right.body) | {"private": True})
    )
    assert upstream.look_up(URL) == NoGraph("blocked", "private_repository")


@pytest.mark.parametrize(("keys", "sent"), [({}, None), ({"GITHUB_TOKEN": "secret"}, "Bearer secret")])
def test_a_token_is_sent_if_there_is_one(upstream, keys, sent):
    assert upstream.look_up(URL, upstream.config(keys=keys)).status == "ok"
    assert {request.headers.get("Authorization") for request in upstream.requests} == {sent}


@pytest.mark.parametrize(("token", "calls"), [("", 60), ("secret", 4800)])
def test_the_pace_is_lower_without_a_token(token, calls):
    assert 3600 / policy(token).interval == calls
