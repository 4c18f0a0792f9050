"""Paging by the last row seen, which is as fast on the last page as on the first."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from typing import Any

import bson
from bson.errors import BSONError
from django.core.exceptions import BadRequest
from pymongo.collection import Collection

from socialgraph.mongo import Doc

PAGE_SIZE = 50

Order = Sequence[tuple[str, int]]


class BadCursor(BadRequest):
    def __init__(self) -> None:
        super().__init__("That is not a page of this list.")


@dataclass(frozen=True)
class Page:
    items: list[Doc]
    # Where the next page starts; None on the last.
    cursor: str | None


def page(
    collection: Collection[Doc],
    query: Mapping[str, Any],
    order: Order,
    cursor: str | None = None,
    size: int = PAGE_SIZE,
    **options: Any,
) -> Page:
    """`order` ends in a unique field and has no null in it. `options` go to `find`."""
    if cursor:
        query = {"$and": [query, after(order, decode(cursor, len(order)))]}
    items = list(collection.find(query, sort=list(order), limit=size + 1, **options))
    if len(items) <= size:
        return Page(items, None)
    return Page(items[:size], encode(position(items[size - 1], [path for path, _ in order])))


def position(row: Doc, paths: Sequence[str]) -> list[Any]:
    return [reduce(dict.__getitem__, path.split("."), row) for path in paths]


def after(order: Order, values: Sequence[Any]) -> Doc:
    """Matches the rows that come after one with these values."""
    (path, direction), value = order[0], values[0]
    beyond = "$gt" if direction > 0 else "$lt"
    if len(order) == 1:
        return {path: {beyond: value}}
    return {path: {f"{beyond}e": value}, "$or": [{path: {beyond: value}}, after(order[1:], values[1:])]}


def encode(values: Sequence[Any]) -> str:
    return base64.urlsafe_b64encode(bson.encode({"": values})).decode().rstrip("=")


def decode(cursor: str, length: int) -> list[Any]:
    try:
        values: Any = bson.decode(base64.urlsafe_b64decode(cursor + "=="), bson.CodecOptions(tz_aware=True))[
            ""
        ]
    except (BSONError, ValueError, KeyError):
        raise BadCursor from None
    plain = (str, int, float, datetime, bson.ObjectId)
    if not isinstance(values, list) or len(values) != length or not all(isinstance(v, plain) for v in values):
        raise BadCursor
    return values
