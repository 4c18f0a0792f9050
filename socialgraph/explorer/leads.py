"""An object's lead: its first listers and its lost handles. Only when that changes can others' signals."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from bson import ObjectId

from socialgraph.explorer import limits
from socialgraph.explorer.holders import Holders
from socialgraph.explorer.queries import ONE_REPLY, each
from socialgraph.explorer.subjects import ORDER
from socialgraph.models.summaries import Lead
from socialgraph.models.tie import Tie
from socialgraph.mongo import Doc, rows

NONE: Doc = {"listers": [], "lost": []}
_POSITION = {"_id": False, "object_id": True, "started_at": True, "token_id": True, "late": True}


def stored(object_ids: Iterable[ObjectId]) -> dict[ObjectId, Doc]:
    found = rows(Lead).find({"_id": {"$in": list(object_ids)}}, batch_size=ONE_REPLY)
    return {lead["_id"]: lead for lead in found}


def derive(objects: Mapping[ObjectId, Doc], holders: Holders) -> dict[ObjectId, Doc]:
    """An object that one token lists and that has lost no handle has none."""
    listers = _first_listers([doc for doc in objects.values() if doc["listed_count"] > 1])
    leads: Iterable[Doc] = (
        {"_id": id, "listers": listers.get(id, []), "lost": sorted(holders.successors(doc))}
        for id, doc in objects.items()
        if doc["listed_count"] > 1 or doc.get("handles")
    )
    return {lead["_id"]: lead for lead in leads if lead["listers"] or lead["lost"]}


def affected(object_id: ObjectId, old: Doc, new: Doc) -> Doc | None:
    """Matches the ties of the tokens whose signals may differ under the new lead."""
    listers: Doc = {"object_id": object_id, "link_depth": 0}
    if old["lost"] != new["lost"]:
        return listers
    before, after = old["listers"], new["listers"]
    if before == after:
        return None
    started = {}
    if before[:2] == after[:2]:  # Who is first, and whether alone, is as it was.
        started["$gt"] = min(set(map(tuple, before)) ^ set(map(tuple, after)))[0]
    if len(before) == len(after) == limits.MAX_EARLIER:  # Later tokens were at the cap, and still are.
        started["$lte"] = max(before[-1][0], after[-1][0])
    return listers | ({"started_at": started} if started else {})


def _first_listers(objects: list[Doc]) -> dict[ObjectId, list[list[object]]]:
    rare = [doc["_id"] for doc in objects if doc["listed_count"] <= limits.RARE]
    famous: list[list[Doc]] = [
        [
            {"$match": {"object_id": doc["_id"], "link_depth": 0, "late": None}},
            {"$sort": dict(ORDER)},
            {"$limit": limits.MAX_EARLIER},
            {"$project": _POSITION},
        ]
        for doc in objects
        if doc["listed_count"] > limits.RARE
    ]
    whole: list[Doc] = [{"$match": {"object_id": {"$in": rare}, "link_depth": 0}}, {"$project": _POSITION}]
    found: defaultdict[ObjectId, list[list[object]]] = defaultdict(list)
    for ties in each(Tie, [whole, *famous]) if objects else ():
        for tie in ties:
            if not tie["late"]:
                found[tie["object_id"]].append([tie["started_at"], tie["token_id"]])
    return {id: sorted(listers)[: limits.MAX_EARLIER] for id, listers in found.items()}
