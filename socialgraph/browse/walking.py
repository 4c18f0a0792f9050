"""Pages of tokens that meet several conditions, at a cost that does not grow with the collection.

No set of indexes serves every combination. So one condition's index is walked, the others are checked on the
way, and a call gives up after `WINDOW` tokens with a cursor to go on from.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from socialgraph import paging
from socialgraph.models.token import Token
from socialgraph.mongo import Doc, rows
from socialgraph.paging import Page

WINDOW = 1000
GLANCE = 200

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
    # Few tokens meet it as a rule, so its own index is tried before any other.
    narrow: bool = False


def walk(conditions: Sequence[Condition], order: Order, cursor: str | None, size: int, fields: Doc) -> Page:
    """At least one condition has this order. A short page with a cursor has more to look through."""
    items: list[Doc] = []
    for bounds, sort in _stretches(order, cursor):
        found, edge = _Stretch(conditions, order, bounds, sort, fields).read(size + 1 - len(items))
        items += found
        if last := items[size - 1] if len(items) > size else edge:
            return Page(items[:size], paging.encode(paging.position(last, order)))
    return Page(items, None)


def look_through(
    stretch: list[Doc], index: str, length: int, items: list[Doc], order: Order
) -> tuple[list[Doc], Doc | None]:
    """What the stages `items` find in the first `length` tokens of `stretch`, and the last of that many."""
    edge = [{"$skip": length - 1}, {"$project": dict.fromkeys(order, True)}]
    pipeline = [*stretch, {"$limit": length}, {"$facet": {"items": items, "edge": edge}}]
    found = next(rows(Token).aggregate(pipeline, hint=index))
    return found["items"], next(iter(found["edge"]), None)


def _stretches(order: Order, cursor: str | None) -> Iterator[tuple[Doc, Doc]]:
    """What follows the cursor, as plain ranges: with `$or`, MongoDB would sort all the rest in memory."""
    if not cursor:
        yield {}, dict.fromkeys(order, -1)
        return
    start = paging.decode(cursor, len(order))
    for depth in reversed(range(len(order))):
        ties = dict(zip(order[:depth], start, strict=False))
        yield ties | {order[depth]: {"$lt": start[depth]}}, dict.fromkeys(order[depth:], -1)


@dataclass(frozen=True)
class _Stretch:
    conditions: Sequence[Condition]
    order: Order
    bounds: Doc
    sort: Doc
    fields: Doc

    def read(self, wanted: int) -> tuple[list[Doc], Doc | None]:
        """The tokens found, and the last one looked at if it gave up before the stretch's end."""
        ordered = [each for each in self.conditions if each.order == self.order]
        if len(self.conditions) == 1:
            return self._whole(ordered[0], wanted), None
        for condition in self.conditions:
            if condition.narrow and self._beyond_window(condition) is None:
                return self._whole(condition, wanted), None
        # Common combinations fill a page at once, and need no choice of index.
        found, edge = self._window(ordered[0], wanted, min(GLANCE, WINDOW))
        if len(found) == wanted or not edge:
            return found, edge
        reaches = []
        for condition in sorted(self.conditions, key=lambda each: each is ordered[0]):
            beyond = self._beyond_window(condition)
            if beyond is None:
                return self._whole(condition, wanted), None
            if condition in ordered:
                reaches.append((paging.position(beyond, self.order), condition))
        sparsest = min(reaches, key=lambda reach: reach[0])[1]
        return self._window(sparsest, wanted, WINDOW)

    def _beyond_window(self, condition: Condition) -> Doc | None:
        ordered = condition.order == self.order
        return rows(Token).find_one(
            self._within(condition) if ordered else condition.query,
            dict.fromkeys(self.order if ordered else ["_id"], True),
            sort=self.sort if ordered else None,
            skip=WINDOW,
            hint=condition.index,
        )

    def _whole(self, walked: Condition, wanted: int) -> list[Doc]:
        query = self._within(*self.conditions)
        return list(rows(Token).find(query, self.fields, sort=self.sort, limit=wanted, hint=walked.index))

    def _window(self, walked: Condition, wanted: int, length: int) -> tuple[list[Doc], Doc | None]:
        others = {"$and": [each.query for each in self.conditions if each is not walked]}
        stretch: list[Doc] = [{"$match": self._within(walked)}, {"$sort": self.sort}]
        items: list[Doc] = [{"$match": others}, {"$limit": wanted}, {"$project": self.fields}]
        return look_through(stretch, walked.index, length, items, self.order)

    def _within(self, *conditions: Condition) -> Doc:
        return {"$and": [self.bounds, *(each.query for each in conditions)]}
