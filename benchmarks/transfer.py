"""Import and export of tokens, beside plain pymongo moving the same rows."""

import sys
from typing import Any

from benchmarks.rig.installation import Run, installation, measured
from benchmarks.rig.launches import launches_file

CONNECT = """
import bson, json, os, sys
from itertools import islice
from pymongo import MongoClient
database = MongoClient(os.environ["MONGODB_URI"]).socialgraph
"""
PLAIN_IMPORT = """
lines = open(sys.argv[1])
while batch := [json.loads(line) for line in islice(lines, 1000)]:
    database.plain.insert_many(batch)
"""
SAVE_STORED = """
database.command("createIndexes", "indexed", indexes=list(database.tokens.list_indexes()))
with open(sys.argv[1], "wb") as file:
    file.writelines(database.tokens.find_raw_batches())
"""
INDEXED_IMPORT = """
tokens = bson.decode_file_iter(open(sys.argv[1], "rb"))
while batch := list(islice(tokens, 1000)):
    database.indexed.insert_many(batch)
"""
PLAIN_EXPORT = """
for token in database.tokens.find():
    print(json.dumps(token, default=str))
"""


def run(size: int = 1_000_000) -> dict[str, Any]:
    with installation() as scratch:
        file = launches_file(scratch.folder, size)

        def plain(program: str) -> Run:
            return measured(
                [sys.executable, "-c", CONNECT + program, file], scratch.environment, keep_output=False
            )

        scratch.run("migrate", keep_output=False)
        imported = scratch.run("import_tokens", file)
        importing = _compared(imported, plain(PLAIN_IMPORT))
        plain(SAVE_STORED)
        importing["times_plain_pymongo_with_indexes"] = round(
            imported.seconds / plain(INDEXED_IMPORT).seconds, 1
        )
        exporting = _compared(scratch.run("export", "tokens", keep_output=False), plain(PLAIN_EXPORT))
    return {"tokens": size, "import": importing, "export": exporting}


def _compared(ours: Run, plain: Run) -> dict[str, float]:
    return {
        "seconds": round(ours.seconds, 1),
        "times_plain_pymongo": round(ours.seconds / plain.seconds, 1),
        "peak_megabytes": round(ours.peak_megabytes),
    }
