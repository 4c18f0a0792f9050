"""What a simulated provider receives and answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import orjson

from socialgraph.demo.simulator.world import World


@dataclass(frozen=True, slots=True)
class Request:
    method: str
    host: str
    path: str
    query: Mapping[str, str]
    # Names in any case.
    headers: Mapping[str, str]
    body: bytes


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    body: bytes = b""
    headers: Mapping[str, str] = field(default_factory=dict)
    # Seconds of silence before the answer.
    delay: float = 0
    # The connection drops halfway through the body.
    cut: bool = False


Handler = Callable[[Request, World], Response]


def json(payload: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(status, orjson.dumps(payload), {"Content-Type": "application/json", **(headers or {})})


def html(page: str, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(status, page.encode(), {"Content-Type": "text/html; charset=utf-8", **(headers or {})})


def redirect(location: str, status: int = 301) -> Response:
    return Response(status, headers={"Location": location})
