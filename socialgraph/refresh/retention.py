"""Erases what a platform's terms do not let us keep. Keys and links stay."""

from datetime import datetime, timedelta
from functools import partial

from bson import ObjectId
from pymongo.client_session import ClientSession

from generators.contract.generator import Retention
from generators.registry import generator_classes
from socialgraph.models.metric_point import MetricPoint
from socialgraph.models.objects import MODEL_OF
from socialgraph.models.refresh import ERASED, ObjectChange
from socialgraph.mongo import Doc, in_batches, in_transaction, now, rows
from socialgraph.refresh.edits import Edits

SWEEP_EVERY = timedelta(hours=1)
AT_ONCE = 200
_BLANK: Doc = {
    **dict.fromkeys(("handle", "name", "bio", "title", "description", "text")),
    **dict.fromkeys(("created_at", "published_at", "metrics_latest")),
    "outbound_urls": [],
    "mentions": [],
    "data": {},
}


def terms_of(platform: str) -> Retention:
    generator = generator_classes().get(platform)
    return generator.retention if generator else Retention()


def sweep() -> None:
    """Erase what would be too old by the next sweep."""
    for platform, generator in generator_classes().items():
        if days := generator.retention.keep_days:
            oldest = now() - timedelta(days=days) + SWEEP_EVERY
            for kind, model in MODEL_OF.items():
                old = {"platform": platform, "first_seen_at": {"$lt": oldest}}
                with rows(model).find(old, {"_id": True}) as found:
                    for batch in in_batches((each | {"object": kind} for each in found), AT_ONCE):
                        in_transaction(partial(_expire, objects=batch, oldest=oldest))


def erase(edits: Edits, objects: list[Doc], oldest: datetime) -> None:
    """Erase all that was last read of these objects before `oldest`."""
    at = now()
    for stored in objects:
        if handles := stored.get("handles"):
            edits.set(stored, {"handles": [held for held in handles if held["last_seen_at"] >= oldest]})
        if stored["read_at"] < oldest and not stored.get(ERASED):
            # Any other address spells out a handle or a title.
            url = stored["url"] if stored["url"].endswith(stored["platform_key"]) else ""
            edits.set(stored, {k: v for k, v in _BLANK.items() if k in stored} | {"url": url, ERASED: at})
            edits.keep(stored, ERASED, None, at, None)
    if objects:
        _forget(edits.session, [stored["_id"] for stored in objects], oldest)


def _expire(session: ClientSession, objects: list[Doc], oldest: datetime) -> None:
    edits = Edits(session, objects)
    erase(edits, list(edits.stored.values()), oldest)
    edits.write()


def _forget(session: ClientSession, ids: list[ObjectId], oldest: datetime) -> None:
    for model, read_at in ((MetricPoint, "at"), (ObjectChange, "last_seen_at")):
        rows(model).delete_many({"object_id": {"$in": ids}, read_at: {"$lt": oldest}}, session=session)
