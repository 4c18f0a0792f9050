"""Fixed answers in place of the simulator's, among them the providers' recorded replies."""

from pathlib import Path

import pytest

from socialgraph.demo.simulator.messages import Response

RECORDED = Path(__file__).parents[3] / "shared" / "recorded"

needs_recordings = pytest.mark.skipif(not RECORDED.is_dir(), reason="../shared/recorded is not here")


def recorded(platform, name, status=200, headers=None):
    media_type = "text/html" if name.endswith(".html") else "application/json"
    body = (RECORDED / platform / name).read_bytes()
    return Response(status, body, {"Content-Type": media_type, **(headers or {})})


def unnamed_recordings(platform, test_file):
    """The platform's recordings that the test file never names."""
    source = Path(test_file).read_text()
    names = {path.name for path in (RECORDED / platform).iterdir()} - {"INDEX.tsv"}
    return {name for name in names if f'"{name}"' not in source}


def answer(upstream, responses):
    """Answer each request whose path and query hold one of the keys with that key's response."""

    def fault(request, right):
        asked = request.path + "?" + "&".join(f"{name}={value}" for name, value in request.query.items())
        return next((response for part, response in responses.items() if part in asked), right)

    upstream.fault = fault


def outcome(upstream, url):
    result = upstream.look_up(url, upstream.full_config())
    return result.status, result.cause


def bundles(upstream, url):
    result = upstream.look_up(url, upstream.full_config())
    assert (result.status, result.cause) == ("ok", None)
    return result.graph.bundles


def paths(upstream):
    return [request.path for request in upstream.requests]
