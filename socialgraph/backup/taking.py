"""A backup that stops no writer: a dump, and the oplog of the writes made while it was being read.

mongodump's own --oplog would take every other database on the server too, and its users.
"""

import re
import tempfile
from pathlib import Path

from bson import Timestamp, json_util
from pymongo.database import Database

from socialgraph.backup import archive, tools
from socialgraph.backup.errors import BackupError
from socialgraph.mongo import Doc, now


def back_up(database: Database[Doc], uri: str, file: Path) -> None:
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=f".{file.name[:100]}.partial-") as folder:
        dump = Path(folder)
        # No write still in flight can be older than the majority's time.
        start = _last_write(database)["majorityOpTime"]
        tools.run("mongodump", uri, f"--db={database.name}", f"--out={dump}")
        end, taken_at = _last_write(database)["opTime"], now()
        _dump_oplog(database.name, uri, start["ts"], end["ts"], dump)
        if database.client.local["oplog.rs"].find_one({"ts": start["ts"]}) is None:
            raise BackupError(
                "More was written during the backup than MongoDB's oplog holds. "
                "Try again when less is being collected, or enlarge the oplog (docs/operations.md)."
            )
        if _last_write(database)["opTime"]["t"] != start["t"]:
            raise BackupError("MongoDB restarted or changed its primary during the backup. Try again.")
        archive.pack(dump, database.name, taken_at, file)


def _last_write(database: Database[Doc]) -> Doc:
    hello = database.command("hello")
    if "lastWrite" not in hello:
        raise BackupError("A sharded cluster has no single oplog. Back it up with its own snapshots.")
    return dict(hello["lastWrite"])


def _dump_oplog(name: str, uri: str, start: Timestamp, end: Timestamp, dump: Path) -> None:
    ours = {"$regex": f"^{re.escape(name)}\\."}
    # A transaction is logged under `admin`, with its writes inside.
    query = {"ts": {"$gt": start, "$lte": end}, "$or": [{"ns": ours}, {"o.applyOps.ns": ours}]}
    with tempfile.TemporaryDirectory(dir=dump) as folder:
        options = "--db=local", "--collection=oplog.rs", f"--query={json_util.dumps(query)}"
        tools.run("mongodump", uri, *options, f"--out={folder}")
        Path(folder, "local", "oplog.rs.bson").rename(dump / "oplog.bson")
