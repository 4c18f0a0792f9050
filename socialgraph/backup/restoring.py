"""A backup is first restored on a scratch server, and the real database is touched only if that works.

The scratch server is also what lets the name change: mongorestore cannot rename while it replays an oplog.
"""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from pymongo.database import Database

from socialgraph.backup import archive, tools
from socialgraph.backup.errors import BackupError
from socialgraph.collection import heartbeat
from socialgraph.models.collector import Collector
from socialgraph.models.lock import Lock
from socialgraph.mongo import Doc, rows
from socialgraph.runtime import data_format, embedded, replica_set
from socialgraph.runtime.home import home
from socialgraph.runtime.mongod import Mongod

# What any command leaves in a database that nobody has used.
BOOKKEEPING = {"django_migrations", "django_content_type", "auth_permission", data_format.COLLECTION}


@dataclass(frozen=True)
class Rehearsed:
    manifest: archive.Manifest
    counts: dict[str, int]
    # The data as of one moment, with no oplog left to replay.
    dump: Path


@contextmanager
def rehearsed(file: Path) -> Iterator[Rehearsed]:
    with tempfile.TemporaryDirectory(dir=home(), prefix="restore-") as name:
        folder = Path(name)
        manifest = archive.unpack(file, dump := folder / "dump")
        scratch = Mongod(folder)
        with embedded.running(scratch) as uri, replica_set.Client(uri) as client:
            tools.run("mongorestore", uri, "--oplogReplay", "--stopOnError", f"--dir={dump}")
            shutil.rmtree(dump)
            copy = client[manifest.database]
            copy.drop_collection(data_format.COLLECTION)
            # The processes that held these do not work on the restored data, so their work is free at once.
            copy[Lock._meta.db_table].delete_many({})
            long_ago = datetime.fromtimestamp(0, UTC)
            copy[Collector._meta.db_table].update_many({}, {"$set": {"seen_at": long_ago}})
            counts = {table: copy[table].count_documents({}) for table in copy.list_collection_names()}
            if not counts.get("django_migrations"):
                raise BackupError(f"{file} holds no socialgraph database.")
            tools.run("mongodump", uri, f"--db={copy.name}", f"--out={dump}")
        shutil.rmtree(scratch.folder)
        yield Rehearsed(manifest, counts, dump / manifest.database)


def require_replaceable(database: Database[Doc], *, overwrite: bool) -> None:
    used = set(database.list_collection_names()) - BOOKKEEPING
    if not overwrite and any(database[table].find_one() for table in used):
        raise BackupError(
            f"The database {database.name} already holds data. Add --overwrite to replace all of it, "
            "or restore elsewhere with SOCIALGRAPH_HOME or SOCIALGRAPH_DATABASE."
        )
    if any(map(heartbeat.is_alive, rows(Collector).find())):
        raise BackupError(f"A collector is working on the database {database.name}. Stop socialgraph first.")


def replace(database: Database[Doc], uri: str, backup: Rehearsed) -> None:
    """Until this has finished, the database's mark keeps every other command away."""
    marks, mark = database[data_format.COLLECTION], {"version": backup.manifest.format}
    marks.replace_one(data_format.MARK, mark | {"restoring": True}, upsert=True)
    for table in set(database.list_collection_names()) - {marks.name}:
        database.drop_collection(table)
    tools.run("mongorestore", uri, "--stopOnError", f"--db={database.name}", f"--dir={backup.dump}")
    marks.replace_one(data_format.MARK, mark)
