"""Where `limits` keeps the counts that all processes share."""

from functools import cache
from typing import Any

from limits.storage import MongoDBStorage

from socialgraph.mongo import database


class _OnOurConnection(MongoDBStorage):
    STORAGE_SCHEME = []

    def _init_mongo_client(self, uri: str | None, **options: Any) -> Any:
        return database().client

    def __del__(self) -> None:
        """The client is not ours to close, and closing one while Python exits hangs."""


@cache
def rate_storage() -> MongoDBStorage:
    """Its failures are raised as `limits.errors.StorageError`."""
    return _OnOurConnection("", database().name, "rate_counters", "rate_windows", wrap_exceptions=True)
