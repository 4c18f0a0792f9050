"""Pages of tokens that meet several conditions, at a cost that does not grow with the collection.

No set of indexes serves every combination. So one condition's index is walked, the others are checked on the
way, and a call gives up after `WINDOW` tokens with a cursor to go on from.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

from socialgraph import paging
from socialgraph.models.token import Token
from socialgraph.mongo import Doc, rows

WINDOW = 1000

# Paths that all descend.
Order = tuple[str, ...]
NEWEST: Order = ("started_at", "_id")
MOST_EARLIER: Order = ("signals.earlier", *NEWEST)


@dataclass(frozen=True)
class Condition:
    query: Doc
    # The index that finds exactly its tokens, and the order in which it has them.
    index: str
    order: Order | None = NEWEST


@dataclass(frozen=True)
class Walk:
    """A page. With a cursor and fewer items than were asked for, there is more to look through."""

    items: list[Doc]
    cursor: str | None


def walk(conditions: Sequence[Condition], order: Order, cursor: str | None, size: int, fields: Doc) -> Walk:
    """At least one condition has this order."""
    start = paging.decode(cursor, len(order)) if cursor else None
    ordered = [each for each in conditions if each.order == order]
    if len(conditions) == 1:
        return _whole(conditions[0], conditions, order, start, size, fields)
    # Common combinations fill a page at once, and need no choice of index.
    glance = _window(ordered[0], conditions, order, start, size, fields, min(4 * size, WINDOW))
    if len(glance.items) == size or not glance.cursor:
        return glance
    reaches = []
    for condition in conditions:
        reach = _reach(condition, order, start)
        if reach is None:
            return _whole(condition, conditions, order, start, size, fields)
        if condition in ordered:
            reaches.append((reach, condition))
    sparsest = min(reaches, key=lambda pair: pair[0])[1]
    return _window(sparsest, conditions, order, start, size, fields, WINDOW)


def _reach(condition: Condition, order: Order, start: list[Any] | None) -> list[Any] | None:
    """Where a window of its tokens ends: None if it holds them all, and empty in another order."""
    ordered = condition.order == order
    edge = rows(Token).find_one(
        _after(condition.query, order, start if ordered else None),
        dict.fromkeys(order if ordered else ["_id"], True),
        sort=[(path, -1) for path in order] if ordered else None,
        skip=WINDOW,
        hint=condition.index,
    )
    return None if edge is None else _position(edge, order) if ordered else []


def _whole(
    walked: Condition,
    all_of: Sequence[Condition],
    order: Order,
    start: list[Any] | None,
    size: int,
    fields: Doc,
) -> Walk:
    query = _after({"$and": [each.query for each in all_of]}, order, start)
    found = rows(Token).find(
        query, fields, sort=[(path, -1) for path in order], limit=size + 1, hint=walked.index
    )
    return _page(list(found), order, size, None)


def _window(
    walked: Condition,
    all_of: Sequence[Condition],
    order: Order,
    start: list[Any] | None,
    size: int,
    fields: Doc,
    length: int,
) -> Walk:
    others = {"$and": [each.query for each in all_of if each is not walked]}
    pipeline: list[Doc] = [
        {"$match": _after(walked.query, order, start)},
        {"$sort": dict.fromkeys(order, -1)},
        {"$limit": length},
        {
            "$facet": {
                "items": [{"$match": others}, {"$limit": size + 1}, {"$project": fields}],
                "edge": [{"$skip": length - 1}, {"$project": dict.fromkeys(order, True)}],
            }
        },
    ]
    found = next(rows(Token).aggregate(pipeline, hint=walked.index))
    return _page(found["items"], order, size, next(iter(found["edge"]), None))


def _page(items: list[Doc], order: Order, size: int, edge: Doc | None) -> Walk:
    last = items[size - 1] if len(items) > size else edge
    return Walk(items[:size], paging.encode(_position(last, order)) if last else None)


def _position(token: Doc, order: Order) -> list[Any]:
    return [reduce(dict.__getitem__, path.split("."), token) for path in order]


def _after(query: Doc, order: Order, start: list[Any] | None) -> Doc:
    """Each branch is one range of the index, so that a long run of equal values is skipped unread."""
    if start is None:
        return query
    ties = (dict(zip(order[:depth], start, strict=False)) for depth in range(len(order)))
    branches = (tie | {path: {"$lt": value}} for tie, path, value in zip(ties, order, start, strict=True))
    return {"$or": [{"$and": [query, branch]} for branch in branches]}
