"""Stores the title keys and the names from which candidates are derived."""

from collections.abc import Collection, Iterable
from functools import partial

from bson import ObjectId
from pymongo.client_session import ClientSession

from socialgraph.models.candidate import Name, Title
from socialgraph.mongo import Doc, in_batches, rows
from socialgraph.review import candidates, names, titles
from socialgraph.review.turns import in_turn


def drop_old_titles(objects: Collection[Doc]) -> tuple[list[Doc], list[Doc]]:
    """Returns the rows of these objects that are stored, and those that are yet to be added."""
    kept, missing, wrong = titles.compare(objects)
    drop_titles(wrong)
    return kept, missing


def drop_titles(wrong: Iterable[Doc]) -> None:
    for batch in in_batches(wrong, candidates.BATCH):
        in_turn(partial(_drop, wrong=batch))


def add_titles(missing: list[Doc]) -> None:
    if missing:
        rows(Title).insert_many(missing, ordered=False)


def add_names(targets: Iterable[str]) -> list[ObjectId]:
    """Returns the ids of the names that some object has or had."""
    right, missing = names.compare(targets)
    if missing:
        rows(Name).insert_many(missing, ordered=False)
    return list(names.holders(right))


def _drop(session: ClientSession, wrong: list[Doc]) -> None:
    """In one step, because afterwards nothing tells which candidates the objects have left."""
    rows(Title).delete_many({"_id": {"$in": [row["_id"] for row in wrong]}}, session=session)
    candidates.settle_within(session, list({row["candidate_id"] for row in wrong}))
