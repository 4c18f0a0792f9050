"""JSON in and out."""

import json
from typing import Any

import orjson
from django.http import HttpRequest
from ninja.parser import Parser
from ninja.renderers import BaseRenderer

from socialgraph.api import limits
from socialgraph.api.errors import ApiError


def check_size(request: HttpRequest) -> None:
    length = request.META.get("CONTENT_LENGTH") or ""
    if not length and "Transfer-Encoding" in request.headers:
        raise ApiError(411)  # Django would take such a body for an empty one.
    if length.isdecimal() and float(length) > limits.BODY_BYTES:
        raise ApiError(413, f"A body can have at most {limits.BODY_BYTES:,} bytes.")


class JsonIn(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        too_deep = ApiError(400, f"A body can be nested at most {limits.NESTING} levels deep.")
        try:
            # Unlike orjson it reads half a surrogate pair, so that one row can be refused alone.
            body = json.loads(request.body)
        except RecursionError:
            raise too_deep from None
        except ValueError as error:
            raise ApiError(400, f"The body is not JSON: {error}") from None
        level = [body]
        for _ in range(limits.NESTING):
            lists = (each.values() if isinstance(each, dict) else each for each in level if _nests(each))
            level = [inner for each in lists for inner in each]
        if any(map(_nests, level)):
            raise too_deep
        return body


class JsonOut(BaseRenderer):
    media_type = "application/json"

    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        return orjson.dumps(data, default=str, option=orjson.OPT_UTC_Z | orjson.OPT_NAIVE_UTC)


def _nests(value: object) -> bool:
    return isinstance(value, dict | list)
