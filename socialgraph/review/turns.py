"""One writer at a time. A transaction alone would let "A is B" and "A is not B" both commit."""

from collections.abc import Callable
from typing import TypeVar

from pymongo.client_session import ClientSession

from socialgraph.models.decision import Turn
from socialgraph.mongo import in_transaction, rows

T = TypeVar("T")

_THE_ROW = {"_id": "review"}


def in_turn(work: Callable[[ClientSession], T]) -> T:
    def take(session: ClientSession) -> T:
        rows(Turn).update_one(_THE_ROW, {"$inc": {"count": 1}}, upsert=True, session=session)
        return work(session)

    return in_transaction(take)
