"""The first tokens of many objects at once, read in index order so that a famous one costs no more."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from bson import ObjectId
from django.db.models import Model

from socialgraph.graph.known import Known
from socialgraph.graph.view import MAX_TIES_A_HOP
from socialgraph.models.tie import Tie
from socialgraph.models.token import Token
from socialgraph.mongo import Doc, in_batches, rows
from socialgraph.review.groups import matches_of_objects

# MongoDB merges up to 200 index ranges in order. Past that it would sort every tie.
_MERGED = 100
# A pipeline has at most 1,000 stages.
_BRANCHES = 900
_EARLIEST = {"started_at": 1, "token_id": 1}

Sizes = Mapping[ObjectId, int]


def tied(known: Known, sizes: Sizes) -> dict[ObjectId, list[ObjectId]]:
    """Up to `sizes[node]` tokens for each node: those that list it first, and the earliest first."""
    depth = {"link_depth": 0} if known.view.posts == 1 else {}
    # Sorting by a field that the query fixes would also keep it from merging ranges.
    order = _EARLIEST if depth else {"link_depth": 1} | _EARLIEST
    branches = [
        # One token can be tied to every member.
        _branch(node, {"object_id": {"$in": some}} | depth, order, size * len(some))
        for node, size in sizes.items()
        for some in in_batches(known.members(node), _MERGED)
    ]
    return _firsts(Tie, branches, order, sizes)


def matched(known: Known, sizes: Sizes) -> dict[ObjectId, list[ObjectId]]:
    """The same for the tokens that list a name which a reviewer matched to the node."""
    if known.view.raw:
        return {}
    order, branches = {"started_at": 1, "_id": 1}, []
    for match in matches_of_objects(member for node in sizes for member in known.members(node)):
        node = known.node_of(match["object_id"])
        keyless = {"target": {"$in": match["targets"]}, "status": {"$ne": "ok"}}
        branches.append(_branch(node, {"social_urls": {"$elemMatch": keyless}}, order, sizes[node]))
    return _firsts(Token, branches, order, sizes)


def _branch(node: ObjectId, query: Doc, order: Mapping[str, int], limit: int) -> list[Doc]:
    kept: dict[str, Any] = {"_id": False, **dict.fromkeys(order, True), "node": {"$literal": node}}
    return [{"$match": query}, {"$sort": order}, {"$limit": min(limit, MAX_TIES_A_HOP)}, {"$project": kept}]


def _firsts(
    model: type[Model], branches: list[list[Doc]], order: Mapping[str, int], sizes: Sizes
) -> dict[ObjectId, list[ObjectId]]:
    """The last field of `order` is the token's id."""
    found: list[Doc] = []
    for first, *others in in_batches(branches, _BRANCHES):
        unions = [{"$unionWith": {"coll": model._meta.db_table, "pipeline": branch}} for branch in others]
        found += rows(model).aggregate([*first, *unions], batchSize=MAX_TIES_A_HOP)
    tokens = defaultdict(list)
    for *_, token_id, node in sorted([*(row[name] for name in order), row["node"]] for row in found):
        tokens[node].append(token_id)
    return {node: list(dict.fromkeys(ids))[: sizes[node]] for node, ids in tokens.items()}
