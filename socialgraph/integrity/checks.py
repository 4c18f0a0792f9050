"""The checks of the six collections. Each area adds its own in a `checks` module like this one."""

from collections.abc import Iterator
from functools import partial

from bson import ObjectId
from django.db.models import Model
from pymongo import UpdateOne
from pymongo.client_session import ClientSession

from socialgraph.collection import ties
from socialgraph.integrity import objects, tokens
from socialgraph.integrity.walking import BATCH, each_batch, existing
from socialgraph.models.metric_point import MetricPoint
from socialgraph.models.objects import MODEL_OF
from socialgraph.models.tie import Tie
from socialgraph.models.token import Token
from socialgraph.models.token_link import TokenLink
from socialgraph.mongo import Doc, in_batches, rows


def problems() -> Iterator[str]:
    yield from each_batch(Token, tokens.problems)
    for kind, model in MODEL_OF.items():
        yield from each_batch(model, partial(objects.problems, kind))
    yield from _orphans(TokenLink, "token_id", Token)
    yield from _orphans(Tie, "token_id", Token)
    yield from _orphans(MetricPoint, "object_id", *MODEL_OF.values())


def rebuild() -> None:
    """Derive ties and counts again from `token_links`."""

    def of_tokens(session: ClientSession, batch: dict[ObjectId, Doc]) -> list[str]:
        rows(Tie).delete_many({"token_id": {"$in": list(batch)}}, session=session)
        ties.rebuild(session, batch)
        return []

    def of_objects(model: type[Model], session: ClientSession, batch: dict[ObjectId, Doc]) -> list[str]:
        counts, none = objects.counted(session, list(batch)), {"token_count": 0, "listed_count": 0}
        rows(model).bulk_write(
            [UpdateOne({"_id": id}, {"$set": counts.get(id, none)}) for id in batch], session=session
        )
        return []

    list(each_batch(Token, of_tokens))
    for model in MODEL_OF.values():
        list(each_batch(model, partial(of_objects, model)))


def _orphans(model: type[Model], field: str, *owners: type[Model]) -> Iterator[str]:
    named = rows(model).aggregate([{"$sort": {field: 1}}, {"$group": {"_id": f"${field}"}}])
    for ids in in_batches((row["_id"] for row in named), BATCH):
        for id in set(ids).difference(*(existing(None, owner, ids) for owner in owners)):
            yield f"{model._meta.db_table}: {field} {id} names nothing"
