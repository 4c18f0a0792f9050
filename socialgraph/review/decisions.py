"""Deciding and undoing. These write to the review area's own collections and to no other."""

from collections.abc import Collection

from bson import ObjectId
from django.contrib.auth.base_user import AbstractBaseUser
from pymongo.client_session import ClientSession

from socialgraph.folding import fold
from socialgraph.models.candidate import Candidate, Title
from socialgraph.models.decision import DIFFERENT, SAME, UNDO, VERDICTS, Decision, Mark
from socialgraph.mongo import Doc, in_batches, now, rows
from socialgraph.review import candidates, grouping, keys, objections
from socialgraph.review.candidates import ids_of
from socialgraph.review.groups import groups_of
from socialgraph.review.objections import Refused, Stale
from socialgraph.review.standing import Standing
from socialgraph.review.turns import in_turn

MAX_REASON = 500
NAMED = 6
_DESCRIPTION = ("candidate_id", "kind", "rule", "target", "size", "sample")


def decide(
    candidate_id: ObjectId,
    stamp: ObjectId,
    verdict: str,
    reason: str,
    by: AbstractBaseUser,
    object_ids: Collection[ObjectId] | None = None,
) -> Doc:
    """`stamp` is the candidate's as the reviewer saw it. Without `object_ids` it is about every member."""
    if verdict not in VERDICTS:
        raise Refused("Choose same, different or unsure.")

    def work(session: ClientSession) -> Doc:
        entry = _entry(verdict, reason, by)
        candidate = rows(Candidate).find_one({"_id": candidate_id}, session=session)
        refs = candidates.members(candidate, session) if candidate else []
        if not candidate or candidate["stamp"] != stamp or len(refs) != candidate["size"]:
            raise Stale("This item changed after you opened it, so nothing was saved. Look at it again.")
        chosen, target = choose(refs, object_ids), candidate["target"]
        standing = Standing(ids_of(chosen), session)
        objections.check(verdict, chosen, target, standing)
        fresh = standing.unsettled(standing.ids, target, DIFFERENT, verdict) if verdict != SAME else set()
        if target and verdict != SAME:
            chosen = [ref for ref in chosen if standing.unit(ref["object_id"]) in fresh]
        shared = {"decision_id": entry["_id"], "verdict": verdict, "target": target, "undone": False}
        marks = (
            {"side": standing.groups.get(id, {}).get("_id"), "fresh": standing.unit(id) in fresh}
            | shared
            | ref
            for ref, id in zip(chosen, ids_of(chosen), strict=True)
        )
        rows(Mark).insert_many(marks, session=session)
        about = candidate | {"candidate_id": candidate_id, "size": len(chosen), "sample": chosen[:NAMED]}
        return _record(session, entry, about, ids_of(chosen), verdict)

    return in_turn(work)


def undo(decision_id: ObjectId, reason: str, by: AbstractBaseUser) -> Doc:
    def work(session: ClientSession) -> Doc:
        entry = _entry(UNDO, reason, by) | {"undoes": decision_id}
        this = {"_id": decision_id}
        decision = rows(Decision).find_one(this, session=session)
        if not decision or decision["verdict"] == UNDO:
            raise Refused("Only a decision can be undone. To bring one back, decide again.")
        if decision["undone_by"]:
            raise Stale("That decision has been undone already.", decision["undone_by"])
        rows(Decision).update_one(this, {"$set": {"undone_by": entry["_id"]}}, session=session)
        its = {"decision_id": decision_id}
        rows(Mark).update_many(its, {"$set": {"undone": True}}, session=session)
        object_ids = rows(Mark).distinct("object_id", its, session=session)
        return _record(session, entry, decision, object_ids, decision["verdict"])

    return in_turn(work)


def choose(refs: list[Doc], object_ids: Collection[ObjectId] | None) -> list[Doc]:
    if object_ids is None:
        return refs
    wanted = set(object_ids)
    chosen = [ref for ref in refs if ref["object_id"] in wanted]
    if len(chosen) != len(wanted):
        raise Refused("Not all of those are members of this item.")
    return chosen


def _entry(verdict: str, reason: str, by: AbstractBaseUser) -> Doc:
    if not fold(reason):
        raise Refused("Give a reason.")
    if len(reason) > MAX_REASON:
        raise Refused(f"A reason can have at most {MAX_REASON} characters.")
    said = {"verdict": verdict, "by": by.get_username(), "at": now(), "reason": reason.strip()}
    return {"_id": ObjectId(), **said, "undoes": None, "undone_by": None}


def _record(session: ClientSession, entry: Doc, about: Doc, object_ids: list[ObjectId], verdict: str) -> Doc:
    """Logs the entry, and derives again whatever rests on these objects' marks."""
    entry |= {name: about[name] for name in _DESCRIPTION}
    entry["words"] = fold(" ".join(entry[name] or "" for name in ("by", "reason", "rule", "target")))
    rows(Decision).insert_one(entry, session=session)
    grouped = {group["_id"]: group["members"] for group in groups_of(object_ids, session).values()}
    reached = list(set(object_ids).union(*grouped.values()))
    if verdict == SAME:
        grouping.regroup(session, reached)
    affected = {
        *rows(Title).distinct("candidate_id", {"_id": {"$in": reached}}, session=session),
        *candidates.sampling(reached, session),
        *([keys.name_id(entry["target"])] if entry["target"] else ()),
    }
    for batch in in_batches(affected, candidates.BATCH):
        candidates.settle_within(session, batch, restate=True)
        rows(Candidate).update_many(
            {"_id": {"$in": batch}}, {"$set": {"stamp": entry["_id"]}}, session=session
        )
    return entry
