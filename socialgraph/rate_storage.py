"""Where `limits` keeps the counts that all processes share."""

import time
from functools import cache
from typing import Any

from limits.storage import MongoDBStorage

from socialgraph.mongo import database


class _OnOurConnection(MongoDBStorage):
    STORAGE_SCHEME = []

    def _init_mongo_client(self, uri: str | None, **options: Any) -> Any:
        return database().client

    def get_moving_window(self, key: str, limit: int, expiry: int) -> tuple[float, int]:
        """`limits` gives no start for a window whose entries have all expired, and then fails on that."""
        start, count = super().get_moving_window(key, limit, expiry)
        return (start, count) if count else (time.time() - expiry, 0)

    def __del__(self) -> None:
        """The client is not ours to close, and closing one while Python exits hangs."""


@cache
def rate_storage() -> MongoDBStorage:
    """Its failures are raised as `limits.errors.StorageError`."""
    return _OnOurConnection("", database().name, "rate_counters", "rate_windows", wrap_exceptions=True)
