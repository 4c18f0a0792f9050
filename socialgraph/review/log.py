"""Reading the log of decisions and corrections, newest first."""

import re
from collections.abc import Iterator

from bson import ObjectId

from socialgraph import paging
from socialgraph.folding import fold
from socialgraph.models.decision import Decision, Mark
from socialgraph.mongo import Doc, rows
from socialgraph.review.candidates import ids_of
from socialgraph.review.describing import described
from socialgraph.review.queue import ids_called

ORDER = (("at", -1), ("_id", -1))
COLUMNS = (
    *("id", "at", "by", "verdict", "reason", "kind", "rule", "candidate_id", "target", "object_ids"),
    *("undoes", "undone_by"),
)


def search(text: str = "", verdict: str = "") -> Doc:
    """`text` is the id of an entry, item or object, an item's title, or part of who, why or the rule."""
    query: Doc = {"verdict": verdict} if verdict else {}
    if ObjectId.is_valid(text):
        id = ObjectId(text)
        decisions = [id, *rows(Mark).distinct("decision_id", {"object_id": id})]
        if named := entry(id):
            decisions.append(named["undoes"] or id)
        fields = ("_id", "undoes", "candidate_id")
        return query | {"$or": [{field: {"$in": decisions}} for field in fields]}
    if words := fold(text):
        query["$or"] = [{"words": {"$regex": re.escape(words)}}, {"candidate_id": {"$in": ids_called(text)}}]
    return query


def page(query: Doc, cursor: str | None = None, size: int = paging.PAGE_SIZE) -> paging.Page:
    return paging.page(rows(Decision), query, ORDER, cursor, size)


def entry(decision_id: ObjectId | None) -> Doc | None:
    return rows(Decision).find_one({"_id": decision_id}) if decision_id else None


def latest_by(username: str) -> Doc | None:
    """Their newest decision that is still in force."""
    found = rows(Decision).find_one({"by": username, "undoes": None, "undone_by": None}, sort=ORDER)
    return found and described([found])[0]


def exported(query: Doc) -> Iterator[Doc]:
    for found in rows(Decision).find(query, sort=ORDER):
        refs = found["sample"]
        if found["size"] > len(refs):
            refs = rows(Mark).find({"decision_id": found["undoes"] or found["_id"]}).sort("object_id")
        yield found | {"object_ids": ids_of(refs)}
