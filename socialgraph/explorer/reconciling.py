"""Derived rows as they should be, against those stored. Writing and checking both start from this."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Model
from pymongo import DeleteOne, InsertOne, ReplaceOne

from socialgraph.mongo import Doc, rows


@dataclass(frozen=True)
class Difference:
    model: type[Model]
    missing: list[Doc]
    wrong: list[Doc]
    extra: list[Doc]

    def write(self) -> None:
        writes: list[InsertOne[Doc] | ReplaceOne[Doc] | DeleteOne] = [
            *map(InsertOne, self.missing),
            *(ReplaceOne({"_id": row["_id"]}, row) for row in self.wrong),
            *(DeleteOne({"_id": row["_id"]}) for row in self.extra),
        ]
        if writes:
            rows(self.model).bulk_write(writes, ordered=False)


def difference(model: type[Model], stored: Iterable[Doc], wanted: Iterable[Doc]) -> Difference:
    old, new = {row["_id"]: row for row in stored}, {row["_id"]: row for row in wanted}
    return Difference(
        model,
        missing=[row for id, row in new.items() if id not in old],
        wrong=[row for id, row in new.items() if id in old and old[id] != row],
        extra=[row for id, row in old.items() if id not in new],
    )
