from dataclasses import replace

import pytest
from hypothesis import given, settings, strategies

from generators.x import objects, trends
from socialgraph.demo.simulator.faults import FAULTS
from socialgraph.demo.simulator.messages import html, json
from socialgraph.demo.simulator.world import Post
from tests.support.simulator import look_up

TREND_ID = "1870000000000000001"
TREND = f"https://x.com/i/trending/{TREND_ID}"


def content_of(result):
    return result.graph.bundles[0].content


def test_a_search_and_an_intent_with_the_same_text_are_one_content_and_need_no_call(upstream):
    urls = ["https://x.com/search?q=Buy+%24ACME", "https://x.com/intent/post?text=Buy++%24ACME"]
    search, intent = upstream.look_up_all(urls)
    assert content_of(search).platform_key == content_of(intent).platform_key
    assert (content_of(search).subtype, content_of(intent).subtype) == ("search", "intent")
    assert not (search.attempted or intent.attempted or upstream.requests)


@settings(derandomize=True, max_examples=50, database=None, deadline=None)
@given(strategies.integers(1, 10**19), strategies.sampled_from(["", "trend:", "text:"]))
def test_no_text_gives_the_key_of_a_post_or_a_trend(id, prefix):
    taken = {objects.repost(str(id)).platform_key, objects.trend(str(id), None).platform_key}
    assert len(taken) == 2
    assert taken.isdisjoint(make(f"{prefix}{id}").platform_key for make in (objects.search, objects.intent))


def test_a_trend_has_its_time_from_the_id_and_its_title_from_the_reader(upstream):
    upstream.world.add(Post(platform="x", id=f"trend:{TREND_ID}", title="Acme soars"))
    trend = content_of(upstream.look_up(TREND))
    assert trend.title == "Acme soars"
    assert trend.published_at.timestamp() == ((int(TREND_ID) >> 22) + 1288834974657) / 1000
    assert upstream.reread(trend) == trend


@pytest.mark.parametrize("id", ["20", "9" * 20])
def test_an_id_that_is_too_old_or_made_up_gives_no_time(id):
    assert objects.trend(id, None).published_at is None


@pytest.mark.parametrize(
    "fault",
    [
        *FAULTS.values(),
        lambda *_: json({}, 401),
        lambda *_: json({}, 402),
        lambda *_: json({"data": {"title": "Log in to X / X"}}),
        lambda *_: json({"data": {"title": "Oops", "warning": "Target URL returned error 403"}}),
    ],
)
def test_every_failure_of_the_reader_leaves_a_trend_without_a_title(upstream, monkeypatch, fault):
    monkeypatch.setattr(trends, "PAGE_READER", replace(trends.PAGE_READER, timeout=0.2))
    upstream.fault = fault
    trend = content_of(upstream.look_up(TREND))
    assert trend.title is None
    assert upstream.reread(trend).status == "error"


def test_a_trend_does_not_wait_for_a_paused_reader(upstream):
    async def work(processor):
        processor.executor.gate.pause(trends.PAGE_READER, "rate_limited", 60)
        return await look_up(processor, TREND)

    assert content_of(upstream.run(work)).title is None


def test_a_short_link_ends_at_the_object_of_the_long_form(upstream, person):
    person()
    upstream.world.short_links["https://t.co/AbC123"] = "https://twitter.com/Acme?s=20"
    assert upstream.look_up("https://t.co/AbC123") == upstream.look_up("https://x.com/Acme")


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (html('<noscript><META http-equiv="Refresh" content="0;URL=https://x.com/Acme"></noscript>'), "ok"),
        (html("<h1>Nothing here</h1>", 404), "not_found"),
        (html("<title>Log in</title>"), "error"),
    ],
)
def test_a_page_from_the_shortener_is_read_for_what_it_says(upstream, person, answer, status):
    person()
    upstream.hosts["t.co"] = lambda *_: answer
    assert upstream.look_up("https://t.co/AbC123").status == status
