"""Waiting briefly for a token's results, without taking the threads that pages need."""

import threading
import time

from bson import ObjectId

from socialgraph.api import limits
from socialgraph.browse.listed_urls import is_waiting
from socialgraph.models.change import Change
from socialgraph.mongo import rows
from socialgraph.reading import tokens_by_id

LOOK_EVERY = 0.1
_places = threading.BoundedSemaphore(limits.WAITING_AT_ONCE)


def settles(token_id: ObjectId, seconds: float) -> bool:
    """Whether its results are in by then. When every place for waiting is taken, it answers at once."""
    settled = _is_settled(token_id)
    if settled or not seconds or not _places.acquire(blocking=False):
        return settled
    try:
        deadline = time.monotonic() + seconds
        while not settled and time.monotonic() < deadline:
            time.sleep(LOOK_EVERY)
            settled = _is_settled(token_id)
    finally:
        _places.release()
    return settled


def _is_settled(token_id: ObjectId) -> bool:
    """No URL awaits a result, and the signals have been derived from those that came."""
    tokens = tokens_by_id([token_id], {"social_urls.status": True, "social_urls.next_attempt_at": True})
    if any(is_waiting(url) for token in tokens.values() for url in token["social_urls"]):
        return False
    unread = {"unread": "explorer", "$or": [{"urls.token_id": token_id}, {"tokens.token_id": token_id}]}
    return rows(Change).find_one(unread, {"_id": True}) is None
