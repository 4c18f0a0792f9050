import pytest

from socialgraph.demo.simulator.messages import json
from tests.support.answers import answer, outcome
from tests.support.simulator import look_up

TIKTOK = "https://www.tiktok.com/@acme"
INSTAGRAM = "https://www.instagram.com/acme/"
NO_CREDIT = json({"success": False, "message": "Looks like you're out of credits. Buy more."}, 402)


@pytest.mark.parametrize(
    "url",
    [
        TIKTOK,
        INSTAGRAM,
        "https://www.tiktok.com/@acme/video/7400000000000000001",
        "https://www.tiktok.com/music/a-7400000000000000001",
        "https://www.instagram.com/p/DAbCdEfGhIj/",
    ],
)
def test_nothing_is_called_while_paid_calls_are_off(upstream, url):
    assert (upstream.look_up(url).status, upstream.requests) == ("skipped_paid", [])


def test_paid_calls_without_the_key_name_the_setting(upstream):
    result = upstream.look_up(TIKTOK, upstream.config(paid=True))
    assert result.cause == "credential_missing:SOCIALGRAPH_SCRAPECREATORS_KEY"


@pytest.mark.parametrize("url", [TIKTOK, INSTAGRAM])
@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (json({"success": False, "message": "Invalid API key"}, 401), "credential_rejected"),
        (json({"success": False, "message": "Invalid API key"}, 402), "credential_rejected"),
        (NO_CREDIT, "credit_exhausted"),
        (json({"message": "Slow down"}, 429), "rate_limited"),
        (json({"message": "handle is required"}, 400), "upstream_unavailable:http_400"),
        (json({"success": True}), "upstream_unavailable:changed_shape"),
    ],
)
def test_the_vendors_failures_are_errors(upstream, url, response, cause):
    answer(upstream, {"/": response})
    assert outcome(upstream, url) == ("error", cause)


def test_credit_spent_on_one_platform_stops_the_other(upstream):
    answer(upstream, {"/": NO_CREDIT})

    async def both(processor):
        return [(await look_up(processor, url)).status for url in (TIKTOK, INSTAGRAM)]

    assert upstream.run(both, upstream.full_config()) == ["error", "skipped_paid"]
    assert len(upstream.requests) == 1
