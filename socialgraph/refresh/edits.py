"""Changes to stored objects within one transaction: gathered in memory, written at once, and noted."""

from collections import defaultdict
from datetime import datetime

from bson import ObjectId
from pymongo import UpdateOne
from pymongo.client_session import ClientSession

from socialgraph import changes
from socialgraph.collection import ties
from socialgraph.models.metric_point import MetricPoint
from socialgraph.models.objects import MODEL_OF
from socialgraph.models.refresh import ObjectChange
from socialgraph.models.tie import Tie
from socialgraph.models.token import Token
from socialgraph.mongo import Doc, rows
from socialgraph.refresh.due import ids_by_kind

_NOTED_OF_TIE = ("token_id", "object", "object_id", "link_depth", "entry_url")


class Edits:
    def __init__(self, session: ClientSession, objects: list[Doc]) -> None:
        self.session = session
        # As they are in this transaction, each with its kind as `object`.
        self.stored: dict[ObjectId, Doc] = {
            doc["_id"]: doc | {"object": kind}
            for kind, ids in ids_by_kind(objects).items()
            for doc in rows(MODEL_OF[kind]).find(
                {"_id": {"$in": ids}}, session=session, batch_size=len(ids) + 1
            )
        }
        self.dated: list[Doc] = []
        self._values: defaultdict[ObjectId, Doc] = defaultdict(dict)
        self._news: defaultdict[ObjectId, list[str]] = defaultdict(list)
        self._points: list[Doc] = []

    def set(self, stored: Doc, values: Doc, *, news: bool = True) -> None:
        """`news` is for followers to hear of."""
        changed = {name: value for name, value in values.items() if stored.get(name) != value}
        if changed:
            self._values[stored["_id"]] |= changed
            if news:
                self._news[stored["_id"]] += changed

    def keep(self, stored: Doc, field: str, after: object, at: datetime, seen: datetime | None) -> None:
        """Keep the stored value of `field` as a dated change."""
        values = {"field": field, "before": stored.get(field), "after": after, "last_seen_at": seen}
        self.dated.append({**_ref(stored), "at": at, **values})

    def measure(self, stored: Doc, metrics: Doc, at: datetime) -> None:
        self.set(stored, {"metrics_latest": metrics})
        self._points.append({**_ref(stored), "at": at, "metrics": metrics})

    def write(self) -> None:
        for kind, ids in ids_by_kind(self.stored[id] for id in self._values).items():
            updates = [UpdateOne({"_id": id}, {"$set": self._values[id]}) for id in ids]
            rows(MODEL_OF[kind]).bulk_write(updates, ordered=False, session=self.session)
        for model, new in ((MetricPoint, self._points), (ObjectChange, self.dated)):
            if new:
                rows(model).insert_many(new, session=self.session)
        changed = [_ref(self.stored[id]) | {"fields": fields} for id, fields in self._news.items()]
        changes.note(self.session, objects_changed=changed, ties=self._tie_again())

    def _tie_again(self) -> list[Doc]:
        """A tie says whether the account was made after launch, so it follows the account's created time."""
        earlier = []
        for id, values in self._values.items():
            if "created_at" in values and self.stored[id]["object"] == "account":
                made = max(filter(None, (values["created_at"], self.stored[id]["created_at"])))
                earlier.append({"object_id": id, "started_at": {"$lt": made - ties.GRACE}})
        touched = list(rows(Tie).find({"$or": earlier}, session=self.session)) if earlier else []
        if touched:
            query = {"_id": {"$in": [tie["token_id"] for tie in touched]}}
            tokens = rows(Token).find(query, {"started_at": True}, session=self.session)
            ties.rebuild(self.session, {token["_id"]: token for token in tokens})
        return [{name: tie[name] for name in _NOTED_OF_TIE} | {"new": False} for tie in touched]


def _ref(stored: Doc) -> Doc:
    return {"object": stored["object"], "object_id": stored["_id"]}
