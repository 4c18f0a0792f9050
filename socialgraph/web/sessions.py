"""Django's database sessions and their users, read without the ORM: it took a tenth of every page's time."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.contrib.sessions.backends import db
from django.db import DEFAULT_DB_ALIAS

from socialgraph.mongo import now, rows


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        row = rows(self.model).find_one({"session_key": {"$eq": self.session_key}})
        if row and row["expire_date"] > now():
            return self.decode(row["session_data"])
        self._session_key = None
        return {}


class PasswordBackend(ModelBackend):
    def get_user(self, user_id: object) -> User | None:
        return active_user(user_id)


def active_user(user_id: object) -> User | None:
    row = rows(User).find_one({"_id": {"$eq": user_id}})
    if not row or not row["is_active"]:
        return None
    fields = User._meta.concrete_fields
    return User.from_db(
        DEFAULT_DB_ALIAS, [field.attname for field in fields], [row[str(field.column)] for field in fields]
    )
