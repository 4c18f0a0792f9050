"""Finds a watched token that lists an object, at a cost that does not grow with the object's tokens."""

from collections.abc import Collection, Iterable

from bson import ObjectId
from pymongo.client_session import ClientSession

from socialgraph.models.arrival import WatchedLister
from socialgraph.models.tie import Tie
from socialgraph.models.token import WATCHED, Token
from socialgraph.mongo import Doc, in_batches, now, rows
from socialgraph.reading import TOKEN_BRIEF

# Above this many listers, an object's answer is remembered.
CROWD = 20
AT_ONCE = 1000


def watched_tokens(ids: Iterable[ObjectId]) -> dict[ObjectId, Doc]:
    wanted = list(set(ids))
    query = {"_id": {"$in": wanted}, "tracking": WATCHED}
    return {doc["_id"]: doc for doc in rows(Token).find(query, TOKEN_BRIEF, hint="_id_")} if wanted else {}


def watched_listers(objects: Collection[Doc]) -> dict[ObjectId, Doc]:
    """By object, for those that have one. Of several it prefers the one that we have known longest."""
    few = [stored["_id"] for stored in objects if stored["listed_count"] <= CROWD]
    crowded = [stored["_id"] for stored in objects if stored["listed_count"] > CROWD]
    return (_among(_listing_ties(few)) if few else {}) | (_remembered(crowded) if crowded else {})


def forget_unwatched(
    object_ids: Collection[ObjectId] | None = None, session: ClientSession | None = None
) -> None:
    """These objects, or any, may have gained a watched token."""
    query: Doc = {"token_id": None}
    if rows(WatchedLister).find_one(query, session=session):
        query |= {} if object_ids is None else {"_id": {"$in": list(object_ids)}}
        rows(WatchedLister).delete_many(query, session=session)


def _listing_ties(object_ids: list[ObjectId]) -> Iterable[Doc]:
    query = {"object_id": {"$in": object_ids}, "link_depth": 0}
    return rows(Tie).find(query, {"_id": False, "object_id": True, "token_id": True}, batch_size=AT_ONCE)


def _among(ties: Iterable[Doc]) -> dict[ObjectId, Doc]:
    ties = list(ties)
    tokens = watched_tokens(tie["token_id"] for tie in ties)
    pairs = [(tie["object_id"], tokens[tie["token_id"]]) for tie in ties if tie["token_id"] in tokens]
    pairs.sort(key=lambda pair: (pair[1]["first_seen_at"], pair[1]["started_at"]), reverse=True)
    return dict(pairs)


def _remembered(object_ids: list[ObjectId]) -> dict[ObjectId, Doc]:
    known = {row["_id"]: row["token_id"] for row in rows(WatchedLister).find({"_id": {"$in": object_ids}})}
    tokens = watched_tokens(filter(None, known.values()))
    found = {id: tokens[token_id] for id, token_id in known.items() if token_id in tokens}
    for id in object_ids:
        if id not in found and (id not in known or known[id]):
            found |= next(filter(None, map(_among, in_batches(_listing_ties([id]), AT_ONCE))), {})
            answer = {"token_id": found[id]["_id"] if id in found else None, "at": now()}
            rows(WatchedLister).replace_one({"_id": id}, answer, upsert=True)
    return found
