"""Keeps candidates and group counts up to date. An object with a title of its own costs one small row."""

from collections.abc import Iterable
from functools import partial

from bson import ObjectId

from generators.contract.results import ABSENT
from socialgraph.changes import entries, more_to_come
from socialgraph.models.candidate import Candidate, Name, Unsettled
from socialgraph.mongo import Doc, in_batches, rows
from socialgraph.reading import objects_by_id
from socialgraph.review import candidates, grouping, keys, noting, titles
from socialgraph.review.names import KEYLESS
from socialgraph.review.turns import in_turn

READ_AT_ONCE = 10_000
_WATCHED = {*keys.TITLE_FIELDS, "handles", "outbound_urls", "creator_id"}


def follow(changes: list[Doc]) -> None:
    refs = entries(changes, "objects_changed")
    new = {ref["object_id"] for ref in refs if ref["fields"] is None}
    altered = {ref["object_id"] for ref in refs if _WATCHED.intersection(ref["fields"] or ())}
    changed = {id: ref for ref in refs if (id := ref["object_id"]) in new or id in altered}
    tied = {tie["object_id"] for tie in entries(changes, "ties")}
    touched = {*candidates.sampling(list((tied | altered) - new)), *noting.add_names(_keyless(changes))}
    kept, missing = [], []
    for batch in in_batches(changed.values(), READ_AT_ONCE):
        objects = objects_by_id(batch, titles.FIELDS).values()
        stored, lacking = noting.drop_old_titles(objects)
        kept += stored
        missing += lacking
        touched.update(_named_like(objects))
    later = more_to_come("review", changes)
    grown = set() if later else candidates.grow(touched, missing)
    missing = [row for row in missing if row["candidate_id"] not in grown]
    noting.add_titles(missing)
    # A row that was kept may have been stored just before a crash, and never counted.
    title_ids = {row["candidate_id"] for row in kept + missing}
    (_put_off if later else _settle)(touched - grown, title_ids)
    # In turn even where none is in a group yet: an approval under way may not have seen these ties.
    if older := list(tied - new):
        in_turn(partial(grouping.recount, object_ids=older))


def _put_off(touched: set[ObjectId], title_ids: set[ObjectId]) -> None:
    """Through a backlog each candidate is settled once, at the end."""
    waiting = _unsettled({"_id": {"$in": list(touched | title_ids)}})
    if more := (touched - waiting) | _shared(title_ids - waiting):
        rows(Unsettled).insert_many({"_id": id} for id in more)


def _settle(touched: set[ObjectId], title_ids: set[ObjectId]) -> None:
    waiting = _unsettled({})
    candidates.settle(touched | waiting | _shared(title_ids - waiting))
    if waiting:
        rows(Unsettled).delete_many({})


def _unsettled(query: Doc) -> set[ObjectId]:
    return {row["_id"] for row in rows(Unsettled).find(query, hint="_id_", batch_size=READ_AT_ONCE)}


def _shared(ids: set[ObjectId]) -> set[ObjectId]:
    """Those that several objects have. The known ones can be large, and are not counted again."""
    if not ids:
        return ids
    known = set(rows(Candidate).distinct("_id", {"_id": {"$in": list(ids)}}))
    return known.union(titles.shared(ids - known))


def _keyless(changes: list[Doc]) -> set[str]:
    """The targets that have given no object, or have stopped doing so."""
    results = entries(changes, "urls")
    targets = {url["target"] for url in results if url["status"] in ABSENT or url["before"] in KEYLESS}
    return set(filter(None, targets.union(*(token["bare"] for token in entries(changes, "tokens")))))


def _named_like(objects: Iterable[Doc]) -> list[ObjectId]:
    held = list({handle["key"] for stored in objects for handle in stored.get("handles", ())})
    return rows(Name).distinct("_id", {"name": {"$in": held}}) if held else []
