import logging
from base64 import b64encode

import pytest

from generators.transport.config import Config
from socialgraph.demo.simulator.messages import html, json
from socialgraph.demo.simulator.providers.reddit import TOKEN
from socialgraph.demo.simulator.world import Person
from tests.support.answers import answer, outcome, paths
from tests.support.simulator import ALL_KEYS, look_up

TOKEN_PATH = "/api/v1/access_token"


@pytest.fixture
def users(upstream):
    for n in range(1, 21):
        upstream.world.add(Person(platform="reddit", id=n, handle=f"person{n}"))
    return [f"https://www.reddit.com/user/person{n}" for n in range(1, 21)]


@pytest.mark.parametrize("path", ["/user/acme", "/r/acme", "/comments/abc", "/r/acme/s/AbC123xyzQ"])
def test_without_credentials_nothing_is_called(upstream, path):
    assert (upstream.look_up(f"https://www.reddit.com{path}").status, upstream.requests) == (
        "skipped_no_key",
        [],
    )


def test_one_token_serves_all_who_wait(upstream, users):
    upstream.look_up_all(users, upstream.full_config())
    assert paths(upstream).count(TOKEN_PATH) == 1
    basic = b64encode(b"test-reddit_client_id:test-reddit_client_secret").decode()
    assert upstream.requests[0].headers["Authorization"] == f"Basic {basic}"


@pytest.mark.parametrize("page", [None, html("Unauthorized", 401)])
def test_a_refused_token_is_renewed_once_for_all(upstream, users, page):
    stale = [json({"access_token": "stale", "expires_in": 3600})]

    def fault(request, right):
        if request.path == TOKEN_PATH and stale:
            return stale.pop()
        return page if page and right.status == 401 else right

    upstream.fault = fault
    assert {result.status for result in upstream.look_up_all(users, upstream.full_config())} == {"ok"}
    assert paths(upstream).count(TOKEN_PATH) == 2


def test_a_token_about_to_expire_is_renewed_beforehand(upstream, users):
    answer(upstream, {TOKEN_PATH: json({"access_token": TOKEN, "expires_in": 30})})

    async def two(processor):
        return [(await look_up(processor, url)).status for url in users[:2]]

    assert upstream.run(two, upstream.full_config()) == ["ok", "ok"]
    assert paths(upstream) == [TOKEN_PATH, "/user/person1/about", TOKEN_PATH, "/user/person2/about"]


@pytest.mark.parametrize(
    "responses",
    [
        {TOKEN_PATH: json({"error": "invalid_grant"})},
        {TOKEN_PATH: json({"error": 401}, 401)},
        {"/about": html("Unauthorized", 401)},
        {"/about": json({"error": 403}, 403, {"WWW-Authenticate": 'Bearer error="insufficient_scope"'})},
    ],
)
def test_refused_credentials_pause_reddit(upstream, users, responses):
    answer(upstream, responses)

    async def work(processor):
        return await look_up(processor, users[0]), processor.executor.gate.pauses["reddit"].reason

    result, reason = upstream.run(work, upstream.full_config())
    assert result.cause.partition(":")[0] == reason == "credential_rejected"


def test_a_spent_window_is_waited_out(upstream, users):
    headers = {"x-ratelimit-remaining": "0.0", "x-ratelimit-reset": "240", "retry-after": "0"}
    answer(upstream, {"/about": json({"error": 429}, 429, headers)})
    result = upstream.look_up(users[0], upstream.full_config())
    assert (result.cause, result.retry_after) == ("rate_limited", 240)


@pytest.mark.parametrize(
    "body", [{"access_token": TOKEN}, {"access_token": f"{TOKEN}\r\n", "expires_in": 99}]
)
def test_neither_secret_nor_token_reaches_a_log_or_a_cause(upstream, users, caplog, body):
    caplog.set_level(logging.DEBUG)
    answer(upstream, {TOKEN_PATH: json(body)})
    assert outcome(upstream, users[0]) == ("error", "upstream_unavailable:changed_shape")
    assert TOKEN not in caplog.text
    assert ALL_KEYS["REDDIT_CLIENT_SECRET"] not in caplog.text


def test_every_call_names_the_owner_of_the_app_once_that_is_set(upstream):
    config = Config.from_environment(
        upstream.environment(full=True) | {"SOCIALGRAPH_REDDIT_USERNAME": "u/acme"}
    )
    upstream.look_up("https://www.reddit.com/r/acme/", config)
    assert {request.headers["User-Agent"] for request in upstream.requests} == {
        "server:socialgraph:v0.1 (by /u/acme)"
    }
