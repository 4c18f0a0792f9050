"""What requests share: ids, text, choices and paging."""

import re
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Annotated, Any

from bson import ObjectId
from django.http import HttpRequest
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    GetPydanticSchema,
    PlainSerializer,
    PlainValidator,
    WithJsonSchema,
)
from pydantic_core import PydanticCustomError, core_schema

from generators.contract.results import STATUSES
from generators.platforms import PLATFORMS
from socialgraph import paging
from socialgraph.api import limits
from socialgraph.api.errors import wrong
from socialgraph.web import IdConverter

# Matching it also refuses half a surrogate pair, which MongoDB cannot store.
STORABLE = r"^[^\x00]*$"


def _id(value: object) -> ObjectId:
    if isinstance(value, ObjectId) or (isinstance(value, str) and re.fullmatch(IdConverter.regex, value)):
        return ObjectId(value)
    raise PydanticCustomError("id", "An id is a string of 24 hexadecimal digits")


def one_of(values: Iterable[str]) -> GetPydanticSchema:
    choices = list(values)
    return GetPydanticSchema(lambda *_: core_schema.literal_schema(choices))


Id = Annotated[
    ObjectId,
    PlainValidator(_id),
    PlainSerializer(str),
    WithJsonSchema({"type": "string", "pattern": f"^{IdConverter.regex}$", "examples": ["0" * 24]}),
]
AnyPlatform = Annotated[str | None, one_of(PLATFORMS)]
AnyStatus = Annotated[str | None, one_of(STATUSES)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Cursor(BaseModel):
    cursor: str = Field("", max_length=2000, description="The `next_cursor` of the page before.")


class Paging(Cursor):
    limit: int = Field(paging.PAGE_SIZE, ge=1, le=limits.PAGE_SIZE)


class View(BaseModel):
    raw: bool = Field(False, description="Leaves reviewers' decisions out.")


class PagedView(Paging, View):
    pass


def with_known_parameters(view: Callable[..., Any]) -> Callable[..., Any]:
    """A misspelt filter would otherwise be passed over, and the whole list given as its answer."""
    models = view.__dict__["_ninja_operation"].models
    known = [name for m in models if m.__ninja_param_source__ == "query" for name in m.__ninja_flatten_map__]

    @wraps(view)
    def checked(request: HttpRequest, **values: Any) -> Any:
        for name, given in request.GET.lists():
            if name not in known:
                raise wrong(f"query.{name}", f"No such parameter. This takes: {', '.join(known) or 'none'}")
            if len(given) > 1:
                raise wrong(f"query.{name}", "Give it only once")
            if "\0" in given[0]:
                raise wrong(f"query.{name}", "It holds a NUL character")
        return view(request, **values)

    return checked
