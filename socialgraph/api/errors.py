"""The one shape of every failure under /api/."""

import logging
from collections.abc import Mapping, Sequence

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import Http404, HttpRequest, JsonResponse
from limits.errors import StorageError
from ninja.errors import AuthenticationError, HttpError, ValidationError
from pydantic import BaseModel, Field

from socialgraph.mongo import Doc, is_outage
from socialgraph.paging import BadCursor
from socialgraph.review.objections import Refused, Stale

log = logging.getLogger(__name__)

# By status: its usual code, and what it means.
STATUSES = {
    400: ("unreadable", "The request cannot be read."),
    401: ("no_key", "Send a valid API key, as `Authorization: Bearer KEY`."),
    403: ("forbidden", "The key's user lacks the role."),
    404: ("not_found", "There is no such thing."),
    405: ("wrong_method", "This path does not take that method."),
    409: ("refused", "It cannot be done as things stand, and nothing was changed."),
    411: ("length_required", "Send the body with a Content-Length, not in chunks."),
    413: ("too_large", "The body is too large."),
    422: ("invalid", "A value is wrong, and nothing was changed."),
    429: ("rate_limited", "Too many requests. Retry-After says how long to wait."),
    500: ("server_error", "Something failed on our side. It is in the log."),
    503: ("unavailable", "The database cannot be reached. Try again shortly."),
}
MOST_FIELDS = 20
LONGEST_NAME = 200


class WrongField(BaseModel):
    field: str = Field(examples=["body.tokens.3.urls"])
    message: str


class Error(BaseModel):
    code: str = Field(examples=["invalid"])
    message: str
    fields: list[WrongField] = Field(description=f"The first {MOST_FIELDS} wrong values.")
    in_the_way: str | None = Field(description="The id of the decision that a refused one conflicts with.")


class Failure(BaseModel):
    error: Error


class ApiError(Exception):
    def __init__(self, status: int, message: str = "", headers: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.status, self.headers = status, headers


def wrong(field: str, message: str) -> ValidationError:
    return ValidationError([{"loc": [field], "msg": message}])


def failure(
    status: int, message: str = "", headers: Mapping[str, str] | None = None, **more: object
) -> JsonResponse:
    code, usual = STATUSES[status]
    error = {"code": code, "message": message or usual, "fields": [], "in_the_way": None} | more
    return JsonResponse({"error": error}, status=status, headers=headers)


def answer(request: HttpRequest, error: BaseException) -> JsonResponse:
    match error:
        case ApiError():
            return failure(error.status, str(error), error.headers)
        case AuthenticationError():
            return failure(401, headers={"WWW-Authenticate": "Bearer"})
        case HttpError() if isinstance(error.__cause__, ApiError):  # django-ninja wraps the parser's.
            return answer(request, error.__cause__)
        case ValidationError():
            return _invalid(error.errors)
        case BadCursor():
            return answer(request, wrong("query.cursor", str(error)))
        case Http404():
            return failure(404)
        case Refused():
            code = "stale" if isinstance(error, Stale) else "refused"
            return failure(409, str(error), code=code, in_the_way=error.in_the_way and str(error.in_the_way))
        case HttpError() | BadRequest() | SuspiciousOperation():
            return failure(400)
    log.error("%s %r failed", request.method, request.path, exc_info=error)
    away = isinstance(error, StorageError) or is_outage(error.__cause__ or error)
    return failure(503, headers={"Retry-After": "5"}) if away else failure(500)


def _invalid(errors: Sequence[Doc]) -> JsonResponse:
    fields = [{"field": _name(each["loc"]), "message": each["msg"]} for each in errors[:MOST_FIELDS]]
    return failure(422, "{field}: {message}".format(**fields[0]), fields=fields)


def _name(location: Sequence[object]) -> str:
    # After "body" comes the name of the view's own argument.
    parts = [location[0], *location[2:]] if location[0] == "body" else location
    return ".".join(map(str, parts))[:LONGEST_NAME]
