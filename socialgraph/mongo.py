"""pymongo on Django's connection, for what the ORM is too slow for or cannot say."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from itertools import islice
from typing import Any, TypeVar

from bson import CodecOptions
from django.db import connection
from django.db.models import Model
from pymongo import WriteConcern
from pymongo.client_session import ClientSession
from pymongo.collection import Collection
from pymongo.database import Database
from pymongo.errors import ConnectionFailure, OperationFailure, PyMongoError

Doc = dict[str, Any]
T = TypeVar("T")

_AWARE: CodecOptions[Doc] = CodecOptions(tz_aware=True)
# What a server says while it shuts down, steps down or starts again (211: its signing keys are not loaded).
_RESTART_CODES = {91, 112, 189, 211, 251, 262, 10107, 11600, 11602, 13435, 13436}
_collections: dict[tuple[str, str], Collection[Doc]] = {}


def database() -> Database[Doc]:
    handle: Database[Doc] = connection.database  # type: ignore[attr-defined]
    return handle


def rows(model: type[Model]) -> Collection[Doc]:
    """The model's collection. Its documents are plain dicts whose times are in UTC and say so."""
    handle, table = database(), model._meta.db_table
    # Each thread has a handle of its own, but they share the client.
    if (
        found := _collections.get((handle.name, table))
    ) is None or found.database.client is not handle.client:
        found = _collections[handle.name, table] = handle.get_collection(table, codec_options=_AWARE)
    return found


def among(values: Iterable[object]) -> Doc:
    """`$in`, except that one value takes the server's shortcut, in half the time."""
    wanted = list(set(values))
    return {"$eq": wanted[0]} if len(wanted) == 1 else {"$in": wanted}


def count_up_to(model: type[Model], query: Doc, limit: int) -> int:
    """Twice as fast as `count_documents`, which plans a pipeline."""
    return int(database().command("count", model._meta.db_table, query=query, limit=limit)["n"])


def in_transaction(work: Callable[[ClientSession], T]) -> T:
    """Commit all of `work` or none. It runs again after a conflict, so it must change nothing else."""
    with database().client.start_session() as session:
        return session.with_transaction(work, write_concern=WriteConcern("majority"))


def is_outage(error: BaseException) -> bool:
    """Whether the same operation can be expected to work once the database is back."""
    if isinstance(error, OperationFailure) and error.code in _RESTART_CODES:
        return True
    return isinstance(error, ConnectionFailure) or (
        isinstance(error, PyMongoError)
        and any(map(error.has_error_label, ("TransientTransactionError", "UnknownTransactionCommitResult")))
    )


def now() -> datetime:
    """The time as MongoDB keeps it, in whole milliseconds, so that it compares equal when read back."""
    moment = datetime.now(UTC)
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


def in_batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
