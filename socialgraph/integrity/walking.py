"""Walks a collection in batches, each seen at one moment, so a running collector causes no false alarm."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from bson import ObjectId
from django.db.models import Model
from pymongo.client_session import ClientSession

from socialgraph.mongo import Doc, in_batches, in_transaction, rows

BATCH = 1000

Check = Callable[[ClientSession, dict[ObjectId, Doc]], Iterable[str]]


def each_batch(model: type[Model], check: Check) -> Iterator[str]:
    def run(session: ClientSession, ids: list[ObjectId]) -> list[str]:
        docs = rows(model).find({"_id": {"$in": ids}}, session=session, batch_size=BATCH)
        return list(check(session, {doc["_id"]: doc for doc in docs}))

    for ids in in_batches((doc["_id"] for doc in rows(model).find({}, ["_id"], hint="_id_")), BATCH):
        yield from in_transaction(partial(run, ids=ids))


def existing(session: ClientSession | None, model: type[Model], ids: Iterable[object]) -> set[object]:
    found = rows(model).find({"_id": {"$in": list(set(ids))}}, ["_id"], session=session)
    return {doc["_id"] for doc in found}
