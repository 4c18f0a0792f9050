"""How far along a quote chain a token reaches each object. Links say only "listed" or "quoted"."""

from collections import deque
from collections.abc import Iterator, Mapping
from math import inf

from bson import ObjectId

from socialgraph.models.objects import Content
from socialgraph.mongo import Doc, rows

PARENT = "parent_content_id"
KIND_OF = {"creator_id": "account", "venue_id": "venue", PARENT: "content"}


def references(stored: Doc) -> Iterator[tuple[str, ObjectId]]:
    return ((name, stored[name]) for name in KIND_OF if stored.get(name))


def places(ties: list[Doc], objects: Mapping[ObjectId, Doc]) -> dict[ObjectId, int]:
    """For one token's ties: 1 for what it lists, 2 for the bundle that one of those quotes, and so on."""
    depths = {tie["object_id"]: tie["link_depth"] for tie in ties}
    found = {id: 1 for id, depth in depths.items() if depth == 0}
    waiting = deque(found)
    while waiting:
        id = waiting.popleft()
        for name, other in references(objects[id]):
            place = max(found[id] + (name == PARENT), 2)
            if other in depths and place < found.get(other, inf):
                found[other] = place
                waiting.append(other)
    return dict.fromkeys(depths, 2) | found


def originals(content_id: ObjectId, most: int) -> list[ObjectId]:
    """What a content quotes, nearest first."""
    climb = {
        "from": Content._meta.db_table,
        "startWith": f"${PARENT}",
        "connectFromField": PARENT,
        "connectToField": "_id",
        "as": "above",
        "maxDepth": most,
        "depthField": "depth",
    }
    found = rows(Content).aggregate(
        [
            {"$match": {"_id": content_id}},
            {"$graphLookup": climb},
            {"$project": {"above._id": True, "above.depth": True}},
        ]
    )
    above = sorted(next(found)["above"], key=lambda each: each["depth"])
    return [each["_id"] for each in above[:most]]
