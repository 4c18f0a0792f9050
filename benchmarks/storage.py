"""Bytes stored and provider calls made for each token, which docs/operations.md sizes a cluster from."""

import json
from typing import Any

from benchmarks.rig.corpus import corpus, written
from benchmarks.rig.installation import ALL_PROVIDERS, installation

FIGURES = {"rows": "count", "bytes": "size", "on_disk": "storageSize", "indexes": "totalIndexSize"}


def run(size: int | None = None) -> dict[str, Any]:
    tokens = corpus(size or 5000)
    with installation() as scratch:
        scratch.environment |= ALL_PROVIDERS
        scratch.run("import_tokens", written(tokens, scratch.folder))
        summary = json.loads(scratch.run("collect", "--json").output)
        calls = scratch.simulator()
        scratch.client.admin.command("fsync")  # Sizes on disk are those of the last checkpoint.
        stats = [scratch.database.command("collStats", n) for n in scratch.database.list_collection_names()]
        refreshed = json.loads(scratch.run("refresh", "--all", "--json").output)
    each = {
        one["ns"].partition(".")[2]: {name: one[key] / len(tokens) for name, key in FIGURES.items()}
        for one in sorted(stats, key=lambda one: -one["size"])
        if one["count"]
    }
    each["all"] = {name: sum(figures[name] for figures in each.values()) for name in FIGURES}
    return {
        "tokens": len(tokens),
        "per_token": {table: {name: round(n, 2) for name, n in row.items()} for table, row in each.items()},
        "calls_per_1000_tokens": round(sum(calls.values()) * 1000 / len(tokens)),
        "dollars_per_1000_tokens": round(summary["dollars"] * 1000 / len(tokens), 3),
        "one_refresh_per_1000_tokens": {
            name: round(refreshed[name] * 1000 / len(tokens), 3) for name in ("objects", "calls", "dollars")
        },
    }
