"""What an object's page says beside its own fields."""

from bson import ObjectId

from generators.registry import promise_of
from socialgraph.models.objects import MODEL_OF, Account
from socialgraph.mongo import Doc, rows
from socialgraph.reading import objects_by_id

MAX_HOLDERS = 50
_REFERENCES = {"creator_id": "account", "venue_id": "venue", "parent_content_id": "content"}


def stored_object(kind: str, object_id: ObjectId) -> Doc | None:
    return objects_by_id([{"object": kind, "object_id": object_id}]).get(object_id)


def keyed_by_address(stored: Doc) -> bool:
    promise = promise_of(stored["platform"], stored["object"], stored.get("subtype"))
    return bool(promise and promise.keyed_by_address)


def references(stored: Doc) -> dict[str, Doc]:
    """Those it has of `creator`, `venue` and `parent_content`."""
    given = {field: stored[field] for field in _REFERENCES if stored.get(field)}
    found = objects_by_id({"object": _REFERENCES[field], "object_id": id_} for field, id_ in given.items())
    return {field.removesuffix("_id"): found[id_] for field, id_ in given.items() if id_ in found}


def mentions(stored: Doc) -> list[Doc]:
    """Each mention, with `account` where we have stored that account."""
    named = stored.get("mentions")
    if not named:
        return []
    query = {
        "platform_key": {"$in": [each["platform_key"] for each in named]},
        "platform": stored["platform"],
    }
    known = {doc["platform_key"]: doc | {"object": "account"} for doc in rows(Account).find(query)}
    return [each | {"account": known.get(each["platform_key"])} for each in named]


def hand_overs(stored: Doc) -> list[Doc]:
    """Each time another object was seen with one of this one's handles, newest first.

    An entry is that dated handle, with `holder`, and `later` if the other was seen with it after this one.
    """
    last_held = {held["key"]: held["last_seen_at"] for held in stored.get("handles") or ()}
    if not last_held:
        return []
    kind = stored["object"]
    query = {"handles.key": {"$in": list(last_held)}, "platform": stored["platform"]}
    found = [
        held | {"holder": other | {"object": kind}, "later": held["last_seen_at"] > last_held[held["key"]]}
        for other in rows(MODEL_OF[kind]).find(query, limit=MAX_HOLDERS + 1)
        if other["_id"] != stored["_id"]
        for held in other["handles"]
        if held["key"] in last_held
    ]
    return sorted(found, key=lambda held: held["last_seen_at"], reverse=True)
