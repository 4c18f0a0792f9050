import pytest

from generators.contract.results import NoGraph
from socialgraph.demo.simulator.messages import json


def refusal(status, reason, message="No.", **detail):
    return json({"error": {"message": message, "errors": [{"reason": reason}], "details": [detail]}}, status)


def limit(unit):
    return refusal(429, "rateLimitExceeded", metadata={"quota_unit": unit})


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (refusal(403, "quotaExceeded"), "quota_exhausted"),
        (refusal(403, "other", "Daily Limit Exceeded"), "quota_exhausted"),
        (limit("1/d/{project}"), "quota_exhausted"),
        (limit("1/min/{project}"), "rate_limited"),
        (refusal(403, "rateLimitExceeded"), "rate_limited"),
        (
            refusal(400, "badRequest", "API key not valid. Please pass a valid API key."),
            "credential_rejected",
        ),
        (json({"error": {"details": [{"reason": "API_KEY_INVALID"}]}}, 400), "credential_rejected"),
        (refusal(403, "accessNotConfigured"), "credential_rejected"),
        (refusal(403, "forbidden"), "credential_rejected"),
        (refusal(400, "invalidFilters"), "upstream_unavailable:http_400"),
        (refusal(400, "badRequest"), "upstream_unavailable:http_400"),
        (refusal(503, "backendError"), "upstream_unavailable:http_503"),
        (json({"pageInfo": {"totalResults": 1}, "entries": []}), "upstream_unavailable:changed_shape"),
    ],
)
def test_no_failure_is_blamed_on_the_target(upstream, answer, cause):
    upstream.fault = lambda _request, _right: answer
    assert upstream.look_up("https://youtu.be/aBcDeFgHiJk", upstream.full_config()) == NoGraph("error", cause)
