"""Objects as documents. Collection creates one complete, and afterwards only adds to it."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta

from bson import ObjectId
from pymongo import InsertOne, UpdateOne
from pymongo.client_session import ClientSession

from generators.contract.objects import Account, Content, Object
from generators.registry import promise_of
from socialgraph.collection.outcome import Outcome
from socialgraph.collection.planner import Key, Planned, key_of
from socialgraph.models.metric_point import MetricPoint
from socialgraph.models.objects import MODEL_OF
from socialgraph.mongo import Doc, rows

FIRST_REFRESH = timedelta(hours=6)
GAP_REFRESH = timedelta(minutes=10)
STALE = timedelta(hours=1)

_READ = dict.fromkeys(
    (
        *("platform", "platform_key", "subtype", "created_at", "read_at", "refresh_due_at", "handles"),
        *("creator_id", "venue_id", "parent_content_id"),
    ),
    True,
)


def fields_of(thing: Object) -> Doc:
    """What a generator said of an object, under the names it is stored by. Metrics are apart."""
    doc: Doc = {name: getattr(thing, name) for name in thing.text_fields}
    doc |= {"url": thing.url, "outbound_urls": list(thing.outbound_urls), "data": dict(thing.data)}
    if isinstance(thing, Account):
        return doc | {"created_at": thing.created_at, "private": thing.private}
    if isinstance(thing, Content):
        mentions = [{"platform_key": each.platform_key, "handle": each.handle} for each in thing.mentions]
        return doc | {"subtype": thing.subtype, "published_at": thing.published_at, "mentions": mentions}
    return doc | {"subtype": thing.subtype, "created_at": thing.created_at}


def with_handle(handles: list[Doc], handle: str | None, at: datetime) -> list[Doc]:
    """The dated list of handles after a sighting at `at`. One older than the newest says nothing new."""
    if not handle or (handles and at < handles[-1]["last_seen_at"]):
        return handles
    if handles and handles[-1]["key"] == handle.lower():
        return [*handles[:-1], handles[-1] | {"last_seen_at": at}]
    return [*handles, {"handle": handle, "key": handle.lower(), "first_seen_at": at, "last_seen_at": at}]


class ObjectRows:
    """The objects of one transaction: read at once, changed in memory, written at once."""

    def __init__(self, session: ClientSession, outcomes: list[Outcome]) -> None:
        self._session = session
        self._by_key: dict[Key, Doc] = {}
        self._new: dict[ObjectId, str] = {}
        self._updates: defaultdict[tuple[str, ObjectId], Doc] = defaultdict(dict)
        self.by_id: dict[ObjectId, Doc] = {}
        self.changed: list[Doc] = []
        keys: defaultdict[str, set[str]] = defaultdict(set)
        for outcome in outcomes:
            for planned in outcome.plan:
                keys[planned.object.kind].add(planned.object.platform_key)
            for link in outcome.verdict.get("links", ()):
                keys[link["object"]].add(link["platform_key"])
        for kind, wanted in keys.items():
            found = rows(MODEL_OF[kind]).find(
                {"platform_key": {"$in": list(wanted)}}, _READ, session=session, batch_size=len(wanted) + 1
            )
            for doc in found:
                self._by_key[kind, doc["platform"], doc["platform_key"]] = self.by_id[doc["_id"]] = doc

    def add(self, outcome: Outcome) -> list[Doc]:
        """Store the plan's objects. Returns its links, less what depends on the token."""
        at = outcome.verdict["at"]
        for planned in outcome.plan:
            if key_of(planned.object) not in self._by_key:
                self._create(planned, at)
        # A reused answer must not undo a rename that another collector has seen since.
        reused = outcome.meter and outcome.meter.oldest_reused
        seen_at = min(at, datetime.fromtimestamp(round(reused, 3), UTC)) if reused else at
        links = [self._link(planned, seen_at) for planned in outcome.plan]
        if outcome.meter and outcome.meter.gap:
            self._refresh_by(links[0]["object"], links[0]["object_id"], at + GAP_REFRESH)
        return links

    def count_token(self, kind: str, object_id: ObjectId, at: datetime, *, new: bool, listed: bool) -> None:
        """One more token links it, or now lists what it only quoted."""
        doc = self.by_id[object_id]
        counts = doc if object_id in self._new else self._updates[kind, object_id].setdefault("$inc", {})
        counts["token_count"] = counts.get("token_count", 0) + new
        counts["listed_count"] = counts.get("listed_count", 0) + listed
        if new and doc["read_at"] < at - STALE:
            self._refresh_by(kind, object_id, at)

    def write(self) -> None:
        writes: defaultdict[str, list[InsertOne[Doc] | UpdateOne]] = defaultdict(list)
        points = []
        for object_id, kind in self._new.items():
            doc = self.by_id[object_id]
            writes[kind].append(InsertOne(doc))
            if doc["metrics_latest"]:
                points.append(
                    {
                        "object": kind,
                        "object_id": object_id,
                        "at": doc["read_at"],
                        "metrics": doc["metrics_latest"],
                    }
                )
        for (kind, object_id), update in self._updates.items():
            writes[kind].append(UpdateOne({"_id": object_id}, update))
        for kind, requests in writes.items():
            rows(MODEL_OF[kind]).bulk_write(requests, ordered=False, session=self._session)
        if points:
            rows(MetricPoint).insert_many(points, session=self._session)

    def _create(self, planned: Planned, at: datetime) -> None:
        thing = planned.object
        promise = promise_of(thing.platform, thing.kind, thing.subtype)
        object_id = ObjectId()
        doc: Doc = {
            "_id": object_id,
            "platform": thing.platform,
            "platform_key": thing.platform_key,
            **fields_of(thing),
            **dict.fromkeys(planned.references),
            "metrics_latest": dict(thing.metrics) or None,
            "unavailable": None,
            "first_seen_at": at,
            "read_at": at,
            "refresh_due_at": None if promise and not promise.refreshed else at + FIRST_REFRESH,
            "token_count": 0,
            "listed_count": 0,
        }
        if isinstance(thing, Content):
            doc["original"] = planned.original
        else:
            doc["handles"] = []
        self._by_key[key_of(thing)] = self.by_id[object_id] = doc
        self._new[object_id] = thing.kind
        self.changed.append({"object": thing.kind, "object_id": object_id, "fields": None})

    def _link(self, planned: Planned, at: datetime) -> Doc:
        thing = planned.object
        doc = self._by_key[key_of(thing)]
        added: Doc = {
            field: self._by_key[key]["_id"]
            for field, key in planned.references.items()
            if key and not doc[field]
        }
        if "parent_content_id" in added:
            added["original"] = None
        handle = None if isinstance(thing, Content) else thing.handle
        if handle:
            handles = with_handle(doc["handles"], handle, at)
            if len(handles) > len(doc["handles"]):
                added["handles"] = handles
            else:
                self._set(thing.kind, doc, {"handles": handles})
        if added:
            self._set(thing.kind, doc, added)
            if doc["_id"] not in self._new:
                self.changed.append({"object": thing.kind, "object_id": doc["_id"], "fields": list(added)})
        return {
            "object": thing.kind,
            "object_id": doc["_id"],
            "platform": thing.platform,
            "platform_key": thing.platform_key,
            "subtype": doc.get("subtype"),
            "link_depth": planned.link_depth,
            "handle": handle,
        }

    def _refresh_by(self, kind: str, object_id: ObjectId, at: datetime) -> None:
        doc = self.by_id[object_id]
        if doc["refresh_due_at"] and doc["refresh_due_at"] > at:
            self._set(kind, doc, {"refresh_due_at": at})

    def _set(self, kind: str, doc: Doc, values: Doc) -> None:
        doc |= values
        if doc["_id"] not in self._new:
            self._updates[kind, doc["_id"]].setdefault("$set", {}).update(values)
