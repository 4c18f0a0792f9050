"""Getting a database that is ready for use: the user's own server or the embedded one, migrated."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from filelock import FileLock
from pymongo.errors import PyMongoError

from socialgraph.runtime import data_format, embedded, replica_set
from socialgraph.runtime.errors import StartError
from socialgraph.runtime.home import home
from socialgraph.runtime.mongod import Mongod


@contextmanager
def available() -> Iterator[None]:
    """Inside the block MONGODB_URI names a working server, for this process and its children."""
    if uri := os.environ.get("MONGODB_URI"):
        require_transactions(uri)
        yield
        return
    with embedded.running(Mongod(home(), _cache_gb())) as uri:
        os.environ["MONGODB_URI"] = uri
        try:
            yield
        finally:
            del os.environ["MONGODB_URI"]


def require_transactions(uri: str) -> None:
    try:
        with replica_set.Client(uri, serverSelectionTimeoutMS=10_000) as client:
            hello = client.admin.command("hello")
    except (PyMongoError, ValueError) as error:
        raise StartError(f"Could not use the server in MONGODB_URI: {error}") from error
    if "setName" not in hello and hello.get("msg") != "isdbgrid":
        raise StartError(
            "The server in MONGODB_URI is a standalone MongoDB, which cannot do transactions. "
            "Make it a replica set (one node is enough), or unset MONGODB_URI to use the embedded one."
        )


def claim() -> None:
    """Call it before anything else reads or writes: it refuses data in a newer format."""
    from socialgraph.mongo import database

    data_format.claim(database())


def migrate() -> None:
    """Applies what is missing. When nothing is, this only reads the list of applied migrations."""
    from django.apps import apps
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations import CreateModel
    from django.db.migrations.executor import MigrationExecutor

    def missing() -> list[tuple[str, list[str]]]:
        executor = MigrationExecutor(connection)
        return [
            (step.app_label, [each.name_lower for each in step.operations if isinstance(each, CreateModel)])
            for step, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())
        ]

    if not missing():
        return
    with FileLock(home() / "migrate.lock"):
        # MongoDB cannot roll back a migration, so a killed one leaves empty collections in the way.
        for label, created in missing():
            for model in apps.all_models[label].values():
                owner: Any = model._meta.auto_created or model  # A many-to-many table has its model.
                if owner._meta.model_name in created:
                    collection = connection.get_collection(model._meta.db_table)  # type: ignore[attr-defined]
                    if collection.find_one() is None:
                        collection.drop()
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _cache_gb() -> float | None:
    given = os.environ.get("SOCIALGRAPH_MONGODB_CACHE_GB")
    try:
        return max(float(given), 0.25) if given else None
    except ValueError:
        raise StartError(f"SOCIALGRAPH_MONGODB_CACHE_GB must be a number, not {given!r}.") from None
