"""Same-title candidates: which objects share a title key."""

from collections.abc import Collection, Iterator, Mapping

from bson import ObjectId
from pymongo.client_session import ClientSession

from socialgraph.models.candidate import SAME_TITLE, Title
from socialgraph.mongo import Doc, rows
from socialgraph.review import keys

EXACT_TITLE, SIMILAR_TITLE = "exact_title", "similar_title"
SAMPLE = 50
FIELDS = dict.fromkeys((*keys.TITLE_FIELDS, "platform", "handles.key"), True)


def compare(objects: Collection[Doc]) -> tuple[list[Doc], list[Doc], list[Doc]]:
    """The rows of these objects that are stored and right, that are missing, and that are wrong."""
    right = {stored["_id"]: row for stored in objects if (row := keys.title_row(stored))}
    query = {"_id": {"$in": [stored["_id"] for stored in objects]}}
    kept, wrong = [], []
    for row in rows(Title).find(query, batch_size=len(objects) + 1):
        if right.get(row["_id"]) == row:
            kept.append(right.pop(row["_id"]))
        else:
            wrong.append(row)
    return kept, list(right.values()), wrong


def shared(among: Collection[ObjectId] | None = None) -> Iterator[ObjectId]:
    """The ids of the title keys that several objects have."""
    pipeline: list[Doc] = [
        {"$match": {} if among is None else {"candidate_id": {"$in": list(among)}}},
        {"$group": {"_id": "$candidate_id", "size": {"$sum": 1}}},
        {"$match": {"size": {"$gt": 1}}},
    ]
    return (row["_id"] for row in rows(Title).aggregate(pipeline, hint="title_members"))


def outlines(ids: list[ObjectId], session: ClientSession | None) -> Iterator[Doc]:
    """The candidates among these ids, as far as the titles tell."""
    summary = {
        "_id": "$candidate_id",
        "size": {"$sum": 1},
        "newest": {"$maxN": {"input": "$_id", "n": SAMPLE}},
        "object": {"$first": "$object"},
        "low": {"$min": "$spelling"},
        "high": {"$max": "$spelling"},
    }
    pipeline: list[Doc] = [{"$match": {"candidate_id": {"$in": ids}}}, {"$group": summary}]
    for found in rows(Title).aggregate(pipeline, session=session, batchSize=len(ids) + 1):
        if found["size"] > 1:
            yield {
                "_id": found["_id"],
                "kind": SAME_TITLE,
                "rule": EXACT_TITLE if found["low"] == found["high"] else SIMILAR_TITLE,
                "target": None,
                "size": found["size"],
                "sample": [{"object": found["object"], "object_id": id} for id in sorted(found["newest"])],
            }


def grown(known: Collection[Doc], joining: Mapping[ObjectId, list[Doc]], session: ClientSession) -> list[Doc]:
    """The outlines of stored candidates once these rows have joined them. It reads one member of each."""
    newest = {"_id": {"$in": [candidate["sample"][-1]["object_id"] for candidate in known]}}
    spelling = {row["candidate_id"]: row["spelling"] for row in rows(Title).find(newest, session=session)}
    found = []
    for candidate in known:
        new = joining[candidate["_id"]]
        alike = all(row["spelling"] == spelling.get(candidate["_id"]) for row in new)
        sample = sorted([*candidate["sample"], *map(_ref, new)], key=lambda ref: ref["object_id"])
        changed = {"size": candidate["size"] + len(new), "sample": sample[-SAMPLE:]}
        found.append(candidate | changed | {"rule": candidate["rule"] if alike else SIMILAR_TITLE})
    return found


def members(candidate_id: ObjectId, session: ClientSession | None) -> list[Doc]:
    found = rows(Title).find({"candidate_id": candidate_id}, {"object": True}, session=session).sort("_id")
    return list(map(_ref, found))


def _ref(row: Doc) -> Doc:
    return {"object": row["object"], "object_id": row["_id"]}
