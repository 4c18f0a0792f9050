"""Whether a handle was someone else's while a token was already out."""

from collections import defaultdict
from datetime import datetime

from bson import ObjectId
from pymongo.client_session import ClientSession

from generators import router
from socialgraph.collection.outcome import Outcome
from socialgraph.collection.queue import target_of
from socialgraph.models.objects import MODEL_OF
from socialgraph.mongo import rows


def last_held_by_others(session: ClientSession, outcomes: list[Outcome]) -> dict[str, datetime]:
    """By target: when an object other than the one found now was last seen with the target's handle."""
    asked: defaultdict[str, dict[tuple[str, str], tuple[str, ObjectId]]] = defaultdict(dict)
    for outcome in outcomes:
        if (links := outcome.verdict.get("links")) and (handle := router.handle_of(target_of(outcome.item))):
            asked[links[0]["object"]][links[0]["platform"], handle] = outcome.target, links[0]["object_id"]
    last: dict[str, datetime] = {}
    for kind, names in asked.items():
        query = {"handles.key": {"$in": [handle for _, handle in names]}}
        for holder in rows(MODEL_OF[kind]).find(query, {"platform": True, "handles": True}, session=session):
            for held in holder["handles"]:
                target, found_id = names.get((holder["platform"], held["key"]), (None, None))
                if target and holder["_id"] != found_id:
                    last[target] = max(held["last_seen_at"], last.get(target, held["last_seen_at"]))
    return last
