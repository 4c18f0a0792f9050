"""Making, recognising and revoking API keys. A key itself is never stored."""

import hashlib
import secrets
from datetime import timedelta

from bson import ObjectId
from django.contrib.auth.models import User
from pymongo.errors import DuplicateKeyError

from socialgraph.api import limits
from socialgraph.models.api_key import ApiKey
from socialgraph.mongo import Doc, now, rows

PREFIX = "sg_"
NOTE_USE_EVERY = timedelta(minutes=1)


class NoKeyMade(Exception):
    """Its message is a reason fit to show."""


def make(user_id: object, name: str) -> str:
    if rows(ApiKey).count_documents({"user_id": user_id}) >= limits.KEYS:
        raise NoKeyMade(f"You can have at most {limits.KEYS} keys. Revoke one first.")
    key = PREFIX + secrets.token_hex(32)
    row = {"user_id": user_id, "name": name, "digest": _digest(key), "ending": key[-4:]}
    try:
        rows(ApiKey).insert_one(row | {"created_at": now(), "last_used_at": None})
    except DuplicateKeyError:
        raise NoKeyMade("You have a key of that name already.") from None
    return key


def keys_of(user_id: object) -> list[Doc]:
    return list(rows(ApiKey).find({"user_id": user_id}, {"digest": False}).sort("name"))


def revoke(user_id: object, key_id: ObjectId) -> Doc | None:
    """None if this user has no such key."""
    return rows(ApiKey).find_one_and_delete({"_id": key_id, "user_id": user_id})


def owner_of(key: str) -> User | None:
    found = rows(ApiKey).find_one({"digest": _digest(key)})
    if found is None:
        return None
    if not found["last_used_at"] or now() - found["last_used_at"] >= NOTE_USE_EVERY:
        rows(ApiKey).update_one({"_id": found["_id"]}, {"$set": {"last_used_at": now()}})
    return User.objects.filter(pk=found["user_id"], is_active=True).first()


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()
