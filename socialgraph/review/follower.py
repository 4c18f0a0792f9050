"""Keeps candidates and group counts up to date. An object with a title of its own costs one small row."""

from collections.abc import Collection, Iterable
from functools import partial

from bson import ObjectId
from pymongo.client_session import ClientSession

from generators.contract.results import ABSENT
from socialgraph.changes import entries, more_to_come
from socialgraph.models.candidate import Candidate, Name, Title, Unsettled
from socialgraph.mongo import Doc, in_batches, rows
from socialgraph.reading import objects_by_id
from socialgraph.review import candidates, grouping, keys, names, titles
from socialgraph.review.names import KEYLESS
from socialgraph.review.turns import in_turn

READ_AT_ONCE = 10_000
_WATCHED = {*keys.TITLE_FIELDS, "handles", "outbound_urls", "creator_id"}


def follow(changes: list[Doc]) -> None:
    changed = [
        each
        for each in entries(changes, "objects_changed")
        if each["fields"] is None or not _WATCHED.isdisjoint(each["fields"])
    ]
    tied = {tie["object_id"] for tie in entries(changes, "ties")}
    new = {each["object_id"] for each in changed if each["fields"] is None}
    touched = set(candidates.sampling(list(tied.union(candidates.ids_of(changed)) - new)))
    for batch in in_batches(changed, READ_AT_ONCE):
        objects = objects_by_id(batch, titles.FIELDS).values()
        touched.update(_shared(note_titles(objects)), _named_like(objects))
    touched.update(note_names(_keyless(changes)))
    _settle(touched, later=more_to_come("review", changes))
    # In turn even where none is in a group yet: an approval under way may not have seen these ties.
    if older := list(tied - new):
        in_turn(partial(grouping.recount, object_ids=older))


def note_titles(objects: Collection[Doc]) -> set[ObjectId]:
    """Stores their title keys, and returns the ids of those keys."""
    right, missing, wrong = titles.compare(objects)
    for batch in in_batches(wrong, candidates.BATCH):
        in_turn(partial(forget_titles, wrong=batch))
    if missing:
        rows(Title).insert_many(missing, ordered=False)
    return {row["candidate_id"] for row in right}


def forget_titles(session: ClientSession, wrong: list[Doc]) -> None:
    """In one step, because afterwards nothing tells which candidates the objects have left."""
    rows(Title).delete_many({"_id": {"$in": [row["_id"] for row in wrong]}}, session=session)
    candidates.settle_within(session, list({row["candidate_id"] for row in wrong}))


def note_names(targets: Iterable[str]) -> list[ObjectId]:
    """Stores the names of these targets, and returns the ids of those that some object has or had."""
    right, missing = names.compare(targets)
    if missing:
        rows(Name).insert_many(missing, ordered=False)
    return list(names.holders(right))


def _shared(ids: set[ObjectId]) -> set[ObjectId]:
    """Those that several objects have. The known ones can be large, and are not counted again."""
    these = {"_id": {"$in": list(ids)}}
    known = {*rows(Candidate).distinct("_id", these), *rows(Unsettled).distinct("_id", these)}
    return known.union(titles.shared(ids - known))


def _settle(touched: set[ObjectId], *, later: bool) -> None:
    """Through a backlog each candidate is settled once, at the end."""
    waiting = set(rows(Unsettled).distinct("_id"))
    if not later:
        candidates.settle(touched | waiting)
        if waiting:
            rows(Unsettled).delete_many({})
    elif touched - waiting:
        rows(Unsettled).insert_many({"_id": id} for id in touched - waiting)


def _keyless(changes: list[Doc]) -> set[str]:
    """The targets that have given no object, or have stopped doing so."""
    results = entries(changes, "urls")
    targets = {url["target"] for url in results if url["status"] in ABSENT or url["before"] in KEYLESS}
    return set(filter(None, targets.union(*(token["bare"] for token in entries(changes, "tokens")))))


def _named_like(objects: Iterable[Doc]) -> list[ObjectId]:
    held = list({handle["key"] for stored in objects for handle in stored.get("handles", ())})
    return rows(Name).distinct("_id", {"name": {"$in": held}}) if held else []
