"""Rejecting many items at once. There is no approving in bulk."""

from collections.abc import Mapping

from bson import ObjectId
from django.contrib.auth.base_user import AbstractBaseUser

from socialgraph.models.decision import DIFFERENT
from socialgraph.review import candidates
from socialgraph.review.decisions import decide
from socialgraph.review.objections import Refused


def reject_all(stamps: Mapping[ObjectId, ObjectId], reason: str, by: AbstractBaseUser) -> list[Refused]:
    """Each item gets a decision of its own, so that each can be undone alone. Returns the refusals."""
    waiting, refusals = dict(stamps), []
    before = candidates.stored(list(waiting))
    while waiting:
        try:
            entry = decide(*waiting.popitem(), DIFFERENT, reason, by)
        except Refused as refused:
            refusals.append(refused)
            continue
        # An item that shares a member with the one just rejected has a new stamp, and is not stale for that.
        after = candidates.stored(list(waiting))
        for id, candidate in after.items():
            if candidate["stamp"] == entry["_id"] and before.get(id, {}).get("stamp") == waiting[id]:
                waiting[id] = entry["_id"]
        before = after
    return refusals
