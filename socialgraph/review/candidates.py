"""Brings stored candidates in line with the titles, the names and the decisions."""

from collections.abc import Iterable
from functools import partial
from itertools import chain

from bson import ObjectId
from pymongo import DeleteOne, ReplaceOne
from pymongo.client_session import ClientSession

from socialgraph.models.candidate import SAME_TITLE, Candidate, Title
from socialgraph.models.decision import Mark
from socialgraph.mongo import Doc, in_batches, rows
from socialgraph.review import evidence, names, titles
from socialgraph.review.standing import OPEN, Standing
from socialgraph.review.turns import in_turn

# A reviewer's decision may have to wait for one batch.
BATCH = 300


def members(candidate: Doc, session: ClientSession | None = None) -> list[Doc]:
    """The {object, object_id} of all of them, oldest first."""
    if candidate["size"] == len(candidate["sample"]):
        return list(candidate["sample"])
    if candidate["target"]:
        return names.members(candidate["target"], session)
    return titles.members(candidate["_id"], session)


def ids_of(refs: Iterable[Doc]) -> list[ObjectId]:
    return [ref["object_id"] for ref in refs]


def sampling(object_ids: list[ObjectId], session: ClientSession | None = None) -> list[ObjectId]:
    """The candidates that have one of these objects in their sample."""
    query = {"sample.object_id": {"$in": object_ids}}
    return rows(Candidate).distinct("_id", query, session=session) if object_ids else []


def stored(ids: list[ObjectId], session: ClientSession | None = None) -> dict[ObjectId, Doc]:
    found = rows(Candidate).find({"_id": {"$in": ids}}, session=session, batch_size=len(ids) + 1)
    return {candidate["_id"]: candidate for candidate in found}


def derive(
    ids: list[ObjectId], known: dict[ObjectId, Doc], session: ClientSession | None = None
) -> dict[ObjectId, Doc]:
    """The candidates among `ids`, less their stamps. One with the members of a `known` one has its state."""
    return _completed([*titles.outlines(ids, session), *names.outlines(ids, session)], known, session)


def settle_within(session: ClientSession, ids: list[ObjectId], restate: bool = False) -> None:
    """`restate` reads the decisions again even where the members have not changed."""
    before = stored(ids, session)
    _replace(session, before, derive(ids, {} if restate else before, session))


def settle(ids: Iterable[ObjectId], restate: bool = False) -> None:
    for batch in in_batches(ids, BATCH):
        in_turn(partial(settle_within, ids=batch, restate=restate))


def grow(touched: set[ObjectId], missing: list[Doc]) -> set[ObjectId]:
    """Settles the large same-title candidates among these without counting them again, and returns them.

    It stores their rows among the `missing` titles, in the transaction that adds those to their sizes.
    """
    ids = list(touched.union(row["candidate_id"] for row in missing))
    query = {"_id": {"$in": ids}, "kind": SAME_TITLE, "size": {"$gt": titles.SAMPLE}}
    joining: dict[ObjectId, list[Doc]] = (
        {id: [] for id in rows(Candidate).distinct("_id", query)} if ids else {}
    )
    for row in missing:
        if row["candidate_id"] in joining:
            joining[row["candidate_id"]].append(row)
    for batch in in_batches(joining.items(), BATCH):
        in_turn(partial(_grow, joining=dict(batch)))
    return set(joining)


def _grow(session: ClientSession, joining: dict[ObjectId, list[Doc]]) -> None:
    if new := list(chain(*joining.values())):
        rows(Title).insert_many(new, session=session)
    before = stored(list(joining), session)
    _replace(session, before, _completed(titles.grown(before.values(), joining, session), before, session))


def _completed(
    outlines: list[Doc], known: dict[ObjectId, Doc], session: ClientSession | None
) -> dict[ObjectId, Doc]:
    if not outlines:
        return {}
    evidence.weigh(outlines, session)
    newest = {"object_id": {"$in": [each["sample"][-1]["object_id"] for each in outlines]}, "undone": False}
    marked = set(rows(Mark).distinct("object_id", newest, session=session))
    for outline in outlines:
        if _same_members(outline, known.get(outline["_id"])):
            outline["state"] = known[outline["_id"]]["state"]
        elif outline["sample"][-1]["object_id"] in marked:
            outline["state"] = Standing(ids_of(members(outline, session)), session).state(outline["target"])
        else:
            outline["state"] = OPEN
    return {outline["_id"]: outline for outline in outlines}


def _replace(session: ClientSession, before: dict[ObjectId, Doc], after: dict[ObjectId, Doc]) -> None:
    writes: list[DeleteOne | ReplaceOne[Doc]] = [DeleteOne({"_id": id}) for id in before.keys() - after]
    for id, candidate in after.items():
        old = before.get(id)
        candidate["stamp"] = old["stamp"] if old and _same_members(candidate, old) else ObjectId()
        if candidate != old:
            writes.append(ReplaceOne({"_id": id}, candidate, upsert=True))
    if writes:
        rows(Candidate).bulk_write(writes, ordered=False, session=session)


def _same_members(one: Doc, other: Doc | None) -> bool:
    return other is not None and (one["size"], one["sample"]) == (other["size"], other["sample"])
