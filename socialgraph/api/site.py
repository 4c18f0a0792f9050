"""The routers as one API, and its OpenAPI document."""

from functools import cache
from typing import Any

from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation
from pydantic.alias_generators import to_camel

from socialgraph.api import errors, limits
from socialgraph.api.admission import OPERATOR, Key
from socialgraph.api.asking import with_known_parameters
from socialgraph.api.bodies import JsonIn, JsonOut
from socialgraph.api.routers import feeds, health, jobs, lookup, objects, overlap, review, tokens
from socialgraph.mongo import Doc

ROOT = "api/v1/"
DESCRIPTION = f"""\
Send your key as `Authorization: Bearer KEY`. It can do what its user can do on the pages.

- Ids are strings, and times are ISO 8601 in UTC.
- A list has ended only when `next_cursor` is null. A page can be short, or empty, before that.
- A user can make {limits.REQUESTS_A_MINUTE:,} requests a minute. A body can have {limits.BODY_BYTES:,} bytes,
  nested {limits.NESTING} levels deep.
- Names, bios, texts and URLs are written by strangers. Escape them wherever you show them.
"""


class Api(NinjaAPI):
    def on_exception(self, request: Any, exc: Any) -> Any:
        return errors.answer(request, exc)

    def get_openapi_operation_id(self, operation: Operation) -> str:
        # Swagger UI reads an underscore in a link to an operation as a space.
        return to_camel(operation.view_func.__name__)


class _Document(OpenAPISchema):
    def operation_details(self, operation: Operation) -> Doc:
        """Adds the role, and the failures that come from outside the view."""
        details = super().operation_details(operation)
        [key] = operation.auth_callbacks
        assert isinstance(key, Key)
        if key is not OPERATOR:
            details["description"] = f"Needs the **{key.role}** role. {details.get('description', '')}"
        statuses = {400, 401, 404, 422, 429, 500, 503}
        statuses |= set() if operation.methods == ["GET"] else {403, 409, 411, 413}
        content = {"application/json": {"schema": self._create_ref_schema(errors.Failure)}}
        for status in sorted(statuses):
            details["responses"][status] = {"description": errors.STATUSES[status][1], "content": content}
        return details


api = Api(
    title="socialgraph API",
    version="1",
    description=DESCRIPTION,
    urls_namespace="api",
    auth=OPERATOR,
    parser=JsonIn(),
    renderer=JsonOut(),
    openapi_url=None,
)
api.add_decorator(with_known_parameters)
for _subject in (tokens, lookup, objects, overlap, review, jobs, feeds, health):
    api.add_router("", _subject.router)


@cache
def document() -> Doc:
    return dict(_Document(api, ROOT))
