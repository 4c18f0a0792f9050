"""Derives groups and matches from the approvals in force."""

from collections import defaultdict
from collections.abc import Iterable

from bson import ObjectId
from pymongo.client_session import ClientSession

from socialgraph.models.decision import SAME, Mark
from socialgraph.models.review import Group, Match
from socialgraph.models.tie import Tie
from socialgraph.mongo import Doc, rows
from socialgraph.reading import objects_by_id

APPROVED = {"verdict": SAME, "undone": False}


def count_tokens(members: list[ObjectId], session: ClientSession | None = None) -> Doc:
    """A token that links two members counts once."""
    listed = {"$sum": {"$cond": [{"$eq": ["$depth", 0]}, 1, 0]}}
    pipeline: list[Doc] = [
        {"$match": {"object_id": {"$in": members}}},
        {"$group": {"_id": "$token_id", "depth": {"$min": "$link_depth"}}},
        {"$group": {"_id": None, "token_count": {"$sum": 1}, "listed_count": listed}},
        {"$unset": "_id"},
    ]
    return next(rows(Tie).aggregate(pipeline, session=session), {"token_count": 0, "listed_count": 0})


def derive_groups(object_ids: Iterable[ObjectId], session: ClientSession | None = None) -> list[Doc]:
    """The groups that these objects are in."""
    approvals = _approvals(set(object_ids), session)
    together: dict[ObjectId, set[ObjectId]] = {}
    for marks in approvals.values():
        joined = set().union(*(together.get(m["object_id"], {m["object_id"]}) for m in marks))
        together |= dict.fromkeys(joined, joined)
    firsts = {min(members): members for members in {id(each): each for each in together.values()}.values()}
    refs = (mark for marks in approvals.values() for mark in marks if mark["object_id"] in firsts)
    return [
        {"_id": first, "object": stored["object"], "platform": stored["platform"]}
        | {"members": sorted(firsts[first]), **count_tokens(list(firsts[first]), session)}
        for first, stored in objects_by_id(refs, {"platform": True}).items()
    ]


def derive_matches(object_ids: list[ObjectId], session: ClientSession | None = None) -> list[Doc]:
    query = {"object_id": {"$in": object_ids}, "target": {"$ne": None}, **APPROVED}
    return [
        {"targets": [mark["target"]]}
        | {key: mark[key] for key in ("_id", "object", "object_id", "decision_id")}
        for mark in rows(Mark).find(query, session=session)
    ]


def regroup(session: ClientSession, object_ids: list[ObjectId]) -> None:
    """Stores the groups and matches of these objects anew."""
    groups = derive_groups(object_ids, session)
    everyone = [*object_ids, *(member for group in groups for member in group["members"])]
    rows(Group).delete_many({"members": {"$in": everyone}}, session=session)
    if groups:
        rows(Group).insert_many(groups, session=session)
    rows(Match).delete_many({"object_id": {"$in": object_ids}}, session=session)
    if matches := derive_matches(object_ids, session):
        rows(Match).insert_many(matches, session=session)


def recount(session: ClientSession, object_ids: list[ObjectId]) -> None:
    for group in list(rows(Group).find({"members": {"$in": object_ids}}, session=session)):
        counts = count_tokens(group["members"], session)
        rows(Group).update_one({"_id": group["_id"]}, {"$set": counts}, session=session)


def _approvals(reached: set[ObjectId], session: ClientSession | None) -> dict[ObjectId, list[Doc]]:
    """The marks of each approval that can be reached from these objects through other approvals."""
    approvals: defaultdict[ObjectId, list[Doc]] = defaultdict(list)
    while reached:
        query = {"object_id": {"$in": list(reached)}, "target": None, **APPROVED}
        new = set(rows(Mark).distinct("decision_id", query, session=session)) - approvals.keys()
        reached = set()
        for mark in rows(Mark).find({"decision_id": {"$in": list(new)}}, session=session) if new else ():
            approvals[mark["decision_id"]].append(mark)
            reached.add(mark["object_id"])
    return approvals
