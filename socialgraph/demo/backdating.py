"""Moves what the collector has just stored into the past, so that the demo has a history of weeks."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Model
from pymongo import ReplaceOne

from socialgraph.models.metric_point import MetricPoint
from socialgraph.models.objects import MODEL_OF
from socialgraph.models.refresh import ObjectChange
from socialgraph.models.tie import Tie
from socialgraph.models.token import Token
from socialgraph.models.token_link import TokenLink
from socialgraph.models.work_item import WorkItem
from socialgraph.mongo import rows

_MODELS: tuple[type[Model], ...] = (
    Token,
    *MODEL_OF.values(),
    TokenLink,
    Tie,
    MetricPoint,
    WorkItem,
    ObjectChange,
)


def backdate(since: datetime, by: timedelta) -> None:
    """Every scripted time is before `since`, so the later ones are exactly those read from our clock."""

    def moved(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: moved(each) for name, each in value.items()}
        if isinstance(value, list):
            return [moved(each) for each in value]
        return value - by if isinstance(value, datetime) and value >= since else value

    for model in _MODELS:
        writes = [
            ReplaceOne({"_id": doc["_id"]}, new) for doc in rows(model).find() if (new := moved(doc)) != doc
        ]
        if writes:
            rows(model).bulk_write(writes, ordered=False)
