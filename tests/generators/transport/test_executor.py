import asyncio
import gzip
import time
from dataclasses import replace

import pytest

from generators.contract.errors import Code, Deferred, ExternalFetchError, Skip
from generators.transport.executor import Executor
from generators.transport.gate import OUTAGE_URLS
from generators.transport.meter import Meter, metering
from generators.transport.provider import Provider
from socialgraph.demo.simulator.faults import FAULTS
from socialgraph.demo.simulator.messages import Response, html, json, redirect

API = Provider(name="api", origin="https://api.example.com", pace="100/second")
PAID = replace(API, needs=("TWITTERAPI_KEY",), credit_price=0.01, headers={"X-Key": "secret"})
SITES = Provider(name="sites", origin=None, pace="100/second", speaks_json=False, redirects=3, max_bytes=1000)


def answer_with(upstream, *answers):
    """Each answer once, and the last from then on."""
    queue = list(answers)
    upstream.fault = lambda _request, _right: queue.pop(0) if len(queue) > 1 else queue[0]


def run(upstream, work, config=None):
    async def main():
        async with Executor(config or upstream.full_config()) as executor:
            return await work(executor)

    return asyncio.run(main())


def get(upstream, provider=API, path="/thing", config=None):
    return run(upstream, lambda executor: executor.request(provider, path), config)


def failure(upstream, *args, **kwargs):
    with pytest.raises(ExternalFetchError) as caught:
        get(upstream, *args, **kwargs)
    return caught.value


async def outcome(call):
    try:
        return (await call).status
    except (ExternalFetchError, Skip, Deferred) as error:
        return error


def in_turn(upstream, provider, paths, config=None, **how):
    """The outcome of each request, made one after another by one executor."""

    async def work(executor):
        return [await outcome(executor.request(provider, path, **how)) for path in paths]

    return run(upstream, work, config)


def test_the_upstream_gets_the_real_host_and_our_user_agent(upstream):
    answer_with(upstream, json({}))
    get(upstream)
    (request,) = upstream.requests
    assert (request.host, request.path) == ("api.example.com", "/thing")
    assert request.headers["User-Agent"].startswith("socialgraph/")


def test_a_passing_failure_is_retried_and_every_try_is_counted(upstream):
    answer_with(upstream, Response(503), Response(429), json({}))

    async def work(executor):
        with metering(Meter()) as meter:
            await executor.request(PAID, "/thing", credits=2)
        return meter

    meter = run(upstream, work)
    assert (meter.calls, meter.credits, meter.dollars) == (3, 6, pytest.approx(0.06))


def test_retries_stop_after_three(upstream):
    answer_with(upstream, Response(503))
    assert str(failure(upstream)) == "upstream_unavailable:http_503"
    assert len(upstream.requests) == 4


def test_a_short_retry_after_is_waited_out(upstream):
    answer_with(upstream, json({}, 429, {"Retry-After": "0.3"}), json({}))
    started = time.monotonic()
    get(upstream)
    assert time.monotonic() - started >= 0.3


def test_a_long_retry_after_fails_at_once_and_defers_later_calls(upstream):
    answer_with(upstream, json({}, 429, {"Retry-After": "600"}))
    first, second = in_turn(upstream, API, ["/1", "/2"])
    assert (first.code, first.retry_after) == (Code.RATE_LIMITED, 600)
    assert isinstance(second, Deferred)
    assert len(upstream.requests) == 1


@pytest.mark.parametrize(
    ("fault", "detail"), [("hang", "timeout"), ("cut", "cut_body"), ("login_wall", "not_json")]
)
def test_a_spoiled_answer_is_unreadable(upstream, fault, detail):
    upstream.hosts["api.example.com"] = lambda _request, _world: json({"a": "long enough"})
    upstream.fault = FAULTS[fault]
    assert failure(upstream, replace(API, timeout=0.5)).detail == detail


def test_a_compressed_page_is_cut_at_the_decoded_cap(upstream):
    answer_with(
        upstream,
        Response(
            200, gzip.compress(b"a" * 500_000), {"Content-Encoding": "gzip", "Content-Type": "text/html"}
        ),
    )
    assert get(upstream, SITES, "https://example.com/").body == b"a" * 1000


def test_json_past_the_cap_is_refused(upstream):
    answer_with(upstream, json(["a" * 2000]))
    assert failure(upstream, replace(API, max_bytes=1000)).detail == "reply_too_large"


def test_a_key_does_not_follow_a_redirect_to_another_host(upstream):
    answer_with(upstream, redirect("https://api.example.com.example.net/"))
    assert failure(upstream, replace(PAID, redirects=3)).detail == "redirect_to_another_host"
    assert [request.host for request in upstream.requests] == ["api.example.com"]


def test_a_redirect_loop_ends(upstream):
    answer_with(upstream, redirect("/again"))
    assert failure(upstream, SITES, "https://example.com/").detail == "redirect_loop"


def test_a_redirect_to_loopback_is_blocked(upstream):
    answer_with(upstream, redirect(f"{upstream.origin}/private"))
    assert failure(upstream, SITES, "https://example.com/").code is Code.TARGET_BLOCKED
    assert len(upstream.requests) == 1


def test_robots_rules_are_read_once_and_obeyed(upstream):
    rules = Response(200, b"User-agent: *\nDisallow: /closed", {"Content-Type": "application/octet-stream"})
    answer_with(upstream, rules, html("open"))
    polite = replace(SITES, robots=True, pages_only=True)
    closed, opened = in_turn(upstream, polite, ["https://example.com/closed", "https://example.com/open"])
    assert (closed.detail, opened) == ("robots", 200)
    assert [request.path for request in upstream.requests] == ["/robots.txt", "/open"]


def test_a_paid_provider_is_skipped_while_paid_calls_are_off(upstream):
    with pytest.raises(Skip, match="paid_off"):
        get(upstream, PAID, config=upstream.config())
    assert not upstream.requests


def test_a_paid_provider_switched_on_without_its_key_is_an_error(upstream):
    assert failure(upstream, PAID, config=upstream.config(paid=True)).code is Code.CREDENTIAL_MISSING


def test_no_call_follows_exhausted_credit(upstream):
    answer_with(upstream, json({}, 402))
    first, second = in_turn(upstream, PAID, ["/1", "/2"], credits=1)
    assert (first.code, second.status) == (Code.CREDIT_EXHAUSTED, "skipped_paid")
    assert len(upstream.requests) == 1


def test_an_outage_pauses_the_provider_until_one_probe_works(upstream):
    answer_with(upstream, Response(503))
    once = replace(API, retries=0)

    async def work(executor):
        for n in range(OUTAGE_URLS + 5):
            await outcome(executor.request(once, f"/{n}"))
        assert len(upstream.requests) == OUTAGE_URLS
        answer_with(upstream, json({}))
        executor.gate.pauses["api"] = replace(executor.gate.pauses["api"], until=0)
        probe, held = await asyncio.gather(*(outcome(executor.request(once, "/")) for _ in range(2)))
        return probe, type(held), await outcome(executor.request(once, "/"))

    assert run(upstream, work) == (200, Deferred, 200)


def test_calls_past_a_long_pace_window_are_deferred(upstream):
    answer_with(upstream, json({}))
    slow = replace(API, pace="2/hour")
    *made, third = in_turn(upstream, slow, ["/"] * 3, upstream.config(pacing=True))
    assert made == [200, 200]
    assert third.seconds == pytest.approx(3600, abs=60)
