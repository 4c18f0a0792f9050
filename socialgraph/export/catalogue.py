"""What `export` can write: the six collections, and each area's `exports.EXPORTS`."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module

from django.db.models import Model

from socialgraph import changes
from socialgraph.export.formats import Export
from socialgraph.models.metric_point import MetricPoint
from socialgraph.models.objects import Account, Content, Venue
from socialgraph.models.token import Token
from socialgraph.models.token_link import TokenLink
from socialgraph.mongo import Doc, database

# Kept for our own speed, and of no use outside.
_INTERNAL = {"search_terms", "started_at"}


def columns_of(model: type[Model]) -> list[str]:
    return [field.name for field in model._meta.fields if field.name not in _INTERNAL]


def collections() -> dict[str, Export]:
    return {
        model._meta.db_table: Export(columns_of(model), partial(_stored, model))
        for model in (Token, Account, Venue, Content, TokenLink, MetricPoint)
    }


def exports() -> dict[str, Export]:
    """Slower than `collections`, because it imports every area."""
    found = collections()
    for area in changes.areas_with("exports"):
        found |= import_module(f"socialgraph.{area}.exports").EXPORTS
    return found


def _stored(model: type[Model]) -> Iterator[Doc]:
    # Not `rows`: times with no zone are quicker to decode and to write, and are written as UTC.
    collection = database()[model._meta.db_table]
    with collection.find({}, dict.fromkeys(_INTERNAL, False), sort=[("_id", 1)], batch_size=2000) as cursor:
        yield from cursor
