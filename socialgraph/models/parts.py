"""What the models need of MongoDB beyond the backend's own fields and indexes."""

from typing import Any

from django.db import models
from pymongo import IndexModel


class DocumentField(models.Field):
    """A nested document or list, stored as it is. Unlike a JSON field it can hold times and ids."""

    def db_type(self, connection: Any) -> str:
        return "object"


class MongoIndex(models.Index):
    """An index on any paths, with pymongo's options. A `-` before a path makes it descend.

    The backend's own unique indexes are partial, and queries do not use them; these are plain.
    """

    def __init__(self, *paths: str, name: str, **options: Any) -> None:
        super().__init__(fields=["id"], name=name)
        self.paths = paths
        self.options = options

    def deconstruct(self) -> tuple[str, tuple[str, ...], dict[str, Any]]:
        return f"{__name__}.MongoIndex", self.paths, {"name": self.name, **self.options}

    def get_pymongo_index_model(self, *_args: Any, **_kwargs: Any) -> IndexModel:
        keys = [(path.lstrip("-"), -1 if path.startswith("-") else 1) for path in self.paths]
        return IndexModel(keys, name=self.name, **self.options)
