"""Real MongoDB for tests. These fixtures replace pytest-django's, which rely on SQL transactions."""

import os
from contextlib import ExitStack

import psutil
import pytest
from django.db import connection

from socialgraph.runtime import database, embedded
from socialgraph.runtime.home import cache
from socialgraph.runtime.mongod import Mongod
from tests.support import queries  # noqa: F401  (its listener must exist before any client)

KEPT = {"django_migrations", "django_content_type", "auth_permission"}


@pytest.fixture(scope="session")
def mongodb_uri():
    """MONGODB_URI, or one embedded server that all test processes share."""
    with ExitStack() as stack:
        given = os.environ.get("MONGODB_URI")
        yield given or stack.enter_context(embedded.running(Mongod(cache() / "tests", cache_gb=1)))


@pytest.fixture(scope="session")
def django_db_setup(mongodb_uri, django_db_blocker):
    external = "MONGODB_URI" in os.environ
    connection.close_pool()
    connection.settings_dict["HOST"] = mongodb_uri
    with django_db_blocker.unblock():
        client, name = connection.database.client, connection.database.name
        if not external:
            _drop_those_of_killed_runs(client)
        database.migrate()
    yield
    client.drop_database(name)
    client.drop_database(f"{name}_demo")
    connection.close_pool()


@pytest.fixture
def _django_db_helper(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        empty_collections()
        yield


@pytest.fixture
def db(_django_db_helper):
    """An empty, migrated database. The value is its pymongo handle."""
    return connection.database


@pytest.fixture
def transactional_db(db):
    return db


def empty_collections():
    for name in set(connection.database.list_collection_names()) - KEPT:
        connection.database[name].delete_many({})


def _drop_those_of_killed_runs(client):
    for name in client.list_database_names():
        if name.startswith("test_") and not psutil.pid_exists(int(name.split("_")[1])):
            client.drop_database(name)
