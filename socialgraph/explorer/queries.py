"""Ways of reading that stay bounded however famous an object is."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Model

from socialgraph.explorer import limits
from socialgraph.mongo import Doc, count_up_to, in_batches, rows
from socialgraph.paging import Page

# MongoDB takes 1,000 stages, which is more than this many short pipelines have.
PIPELINES_AT_ONCE = 150
# Without it the first reply holds 101 rows, and the rest cost another trip.
ONE_REPLY = 1_000_000


@dataclass(frozen=True)
class Count:
    number: int
    # False if there may be more.
    exact: bool = True

    def __str__(self) -> str:
        return f"{self.number:,}" if self.exact else f"at least {self.number:,}"


@dataclass(frozen=True)
class Listing(Page):
    total: Count


def bounded_count(model: type[Model], query: Doc) -> Count:
    return capped(count_up_to(model, query, limits.MAX_COUNT + 1))


def capped(number: int) -> Count:
    return Count(min(number, limits.MAX_COUNT), number <= limits.MAX_COUNT)


def each(model: type[Model], pipelines: Sequence[list[Doc]]) -> list[list[Doc]]:
    """The rows of every pipeline, in one query. Each has its own order and limit, which `$or` cannot give."""
    found: list[list[Doc]] = [[] for _ in pipelines]
    numbered = ([*stages, {"$set": {"_place": place}}] for place, stages in enumerate(pipelines))
    for first, *others in in_batches(numbered, PIPELINES_AT_ONCE):
        unions = ({"$unionWith": {"coll": model._meta.db_table, "pipeline": other}} for other in others)
        for row in rows(model).aggregate([*first, *unions], batchSize=ONE_REPLY):
            found[row.pop("_place")].append(row)
    return found


def to_the_end(read: Callable[[str | None], Page]) -> Iterator[Doc]:
    page = read(None)
    yield from page.items
    while page.cursor:
        page = read(page.cursor)
        yield from page.items
