import logging
import traceback

import pytest

from generators.contract.errors import ExternalFetchError
from generators.contract.target import Target
from socialgraph.demo.simulator.faults import FAULTS
from socialgraph.demo.simulator.messages import json, redirect

URL = "https://t.me/acme"
HOST = "api.telegram.org"
SECRET = "invented-Secret_42"


@pytest.fixture
def with_token(upstream):
    return upstream.config(keys={"TELEGRAM_BOT_TOKEN": f"123:{SECRET}"})


def failure(status, description, **more):
    body = {"ok": False, "error_code": status, "description": description, **more}
    return lambda _request, _right: json(body, status)


def spoil(upstream, fault):
    upstream.fault = lambda request, right: fault(request, right) if request.host == HOST else right


@pytest.mark.parametrize("variant", [None, "shell", "group"])
def test_a_token_changes_nothing_and_is_not_used_where_the_pages_suffice(upstream, chat, with_token, variant):
    chat(variant=variant)
    assert upstream.look_up(URL, with_token).graph == upstream.look_up(URL).graph
    assert upstream.counts[HOST] == 0


@pytest.mark.parametrize("fields", [{"state": "private"}, {"variant": "empty"}])
def test_only_a_token_gives_a_channel_that_hides_its_id(upstream, chat, with_token, fields):
    chat(**fields)
    without = upstream.look_up(URL)
    assert (without.status, without.cause) == ("blocked", "channel_id_hidden")
    assert upstream.look_up(URL, with_token).graph.bundles[0].venue.platform_key == "-1000000000011"
    assert [each.path for each in upstream.requests if each.host == HOST] == [f"/bot123:{SECRET}/getChat"]


def test_a_post_gives_without_a_token_the_restricted_channel_that_a_token_gives(
    upstream, chat, post, with_token
):
    chat(state="private")
    post()
    by_post = upstream.look_up(f"{URL}/5").graph.bundles[0].venue
    assert by_post == upstream.look_up(URL, with_token).graph.bundles[0].venue


@pytest.mark.parametrize(
    ("fault", "status", "cause"),
    [
        (failure(400, "Bad Request: chat not found"), "blocked", "channel_id_hidden"),
        (failure(400, "Bad Request: something else"), "error", "upstream_unavailable:http_400"),
        (failure(403, "Forbidden: bot was kicked from the channel chat"), "blocked", "bot_kicked"),
        (failure(401, "Unauthorized"), "error", "credential_rejected"),
        (failure(404, "Not Found"), "error", "credential_rejected"),
    ],
)
def test_each_failure_has_its_status(upstream, chat, with_token, fault, status, cause):
    chat(state="private")
    spoil(upstream, fault)
    result = upstream.look_up(URL, with_token)
    assert (result.status, result.cause) == (status, cause)


def test_a_lock_is_waited_out_for_as_long_as_telegram_says(upstream, chat, with_token):
    chat(state="private")
    spoil(upstream, failure(429, "Too Many Requests", parameters={"retry_after": 86_400}))
    result = upstream.look_up(URL, with_token)
    assert (result.cause, result.retry_after, upstream.counts[HOST]) == ("rate_limited", 86_400, 1)


@pytest.mark.parametrize(
    "fault",
    [
        *(fault for name, fault in FAULTS.items() if name != "hang"),
        failure(401, f"Unauthorized: {SECRET}"),
        lambda request, _right: redirect(request.path),
    ],
)
def test_the_token_reaches_no_log_cause_or_exception(upstream, chat, with_token, caplog, fault):
    caplog.set_level(logging.DEBUG)
    chat(state="private")
    spoil(upstream, fault)
    target = Target("telegram", "telegram_chat", "acme")
    with pytest.raises(ExternalFetchError) as caught:
        upstream.run(lambda processor: processor.generators["telegram"].generate(target, URL), with_token)
    result = upstream.look_up(URL, with_token)
    assert result.status == "error"
    assert SECRET not in "".join([*traceback.format_exception(caught.value), repr(result), caplog.text])
