"""Who holds a handle now."""

from collections import defaultdict
from collections.abc import Iterable

from bson import ObjectId

from socialgraph.explorer.judging import handle_keys
from socialgraph.explorer.queries import ONE_REPLY
from socialgraph.models.objects import MODEL_OF
from socialgraph.mongo import Doc, rows


class Holders:
    """Every object that was seen with a handle of the given ones. One query for each kind."""

    def __init__(self, objects: Iterable[Doc]) -> None:
        keys: defaultdict[str, set[str]] = defaultdict(set)
        for stored in objects:
            keys[stored["object"]].update(handle_keys(stored))
        self._seen: defaultdict[tuple[str, str, str], dict[ObjectId, Doc]] = defaultdict(dict)
        for kind, wanted in keys.items():
            query = {"handles.key": {"$in": list(wanted)}}
            fields = ["platform", "platform_key", "handles"]
            for doc in rows(MODEL_OF[kind]).find(query, fields, batch_size=ONE_REPLY) if wanted else ():
                doc["object"] = kind
                for key in handle_keys(doc):
                    self._seen[kind, doc["platform"], key][doc["_id"]] = doc

    def others(self, stored: Doc, key: str) -> list[Doc]:
        seen = self._seen.get((stored["object"], stored["platform"], key), {})
        return [other for id, other in seen.items() if id != stored["_id"]]

    def successors(self, stored: Doc) -> dict[str, Doc]:
        """By handle of this object: another that goes by it, and was seen with it later."""
        found = {}
        for key, entry in {entry["key"]: entry for entry in stored.get("handles", ())}.items():
            going_by = [other for other in self.others(stored, key) if other["handles"][-1]["key"] == key]
            newest = max(going_by, key=lambda other: other["handles"][-1]["last_seen_at"], default=None)
            if newest and newest["handles"][-1]["last_seen_at"] > entry["last_seen_at"]:
                found[key] = newest
        return found
