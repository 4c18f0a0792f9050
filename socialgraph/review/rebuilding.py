"""Derives everything in the review area again. Decisions are only read, and the queue stays usable."""

from collections.abc import Iterator
from functools import partial

from bson import ObjectId

from socialgraph.models.candidate import Candidate, Title
from socialgraph.models.decision import Mark
from socialgraph.models.objects import MODEL_OF
from socialgraph.models.review import Group, Match
from socialgraph.mongo import Doc, in_batches, rows
from socialgraph.reading import objects_by_id
from socialgraph.review import candidates, grouping, names, noting, titles
from socialgraph.review.turns import in_turn

BATCH = 5000


def rebuild() -> None:
    """The caller holds the follower's lock."""
    for object_ids in in_batches(approved(), candidates.BATCH):
        in_turn(partial(grouping.regroup, object_ids=object_ids))
    noting.drop_titles(stray_titles())
    for objects in all_objects():
        _, missing = noting.drop_old_titles(objects)
        noting.add_titles(missing)
    ids = {*titles.shared(), *stored_ids()}
    for targets in in_batches(names.all_keyless(), BATCH):
        ids.update(noting.add_names(targets))
    candidates.settle(sorted(ids), restate=True)


def all_objects() -> Iterator[list[Doc]]:
    for kind, model in MODEL_OF.items():
        found = rows(model).find({}, titles.FIELDS, batch_size=BATCH)
        yield from in_batches((stored | {"object": kind} for stored in found), BATCH)


def stored_ids() -> Iterator[ObjectId]:
    return (candidate["_id"] for candidate in rows(Candidate).find({}, {"_id": True}))


def stray_titles() -> Iterator[Doc]:
    """Those whose object is not stored."""
    for batch in in_batches(rows(Title).find(), BATCH):
        refs = ({"object": row["object"], "object_id": row["_id"]} for row in batch)
        present = objects_by_id(refs, {"_id": True})
        yield from (row for row in batch if row["_id"] not in present)


def approved() -> list[ObjectId]:
    """Every object that is in a group or a match, or should be."""
    ids = {mark["object_id"] for mark in rows(Mark).find(grouping.APPROVED)}
    ids.update(match["object_id"] for match in rows(Match).find())
    return sorted(ids.union(*(group["members"] for group in rows(Group).find())))
