"""How the time to build review candidates grows with the data: a ratio of 10 is in proportion."""

import random
from datetime import UTC, datetime
from typing import Any

from bson import ObjectId

from benchmarks.rig.installation import Installation, installation

CORPUS_TOKENS = 45_578
GROWTH = 10
TOKENS_A_CHANGE = 1000
# Run in the installation's own process, so that starting up is not timed.
TIMED = """
from time import perf_counter
from socialgraph.changes import catch_up
from socialgraph.review.rebuilding import rebuild
started = perf_counter()
{}
print(perf_counter() - started)
"""
WAYS = {"following": "catch_up('review')", "rebuilding": "rebuild()"}
DERIVED = ("review_titles", "review_names", "review_candidates")

Doc = dict[str, Any]


def run(size: int = CORPUS_TOKENS) -> Doc:
    with installation() as scratch:
        small, large = (_measure(scratch, tokens) for tokens in (size, size * GROWTH))
    ratios = {f"{way}_ratio": round(large[way] / small[way], 1) for way in WAYS}
    return {"growth": GROWTH, **ratios, "small": small, "large": large}


def _measure(scratch: Installation, tokens: int) -> Doc:
    scratch.use_database(f"candidates_{tokens}")
    scratch.run("rebuild_candidates")
    for start in range(0, tokens, TOKENS_A_CHANGE):
        _add(scratch, range(start, min(start + TOKENS_A_CHANGE, tokens)), tokens)
    result: Doc = {"tokens": tokens}
    for way, call in WAYS.items():
        for name in DERIVED:
            scratch.database[name].delete_many({})
        result[way] = round(float(scratch.run("shell", "-v0", "-c", TIMED.format(call)).output), 3)
    sizes = [candidate["size"] for candidate in scratch.database.review_candidates.find({}, ["size"])]
    return result | {"candidates": len(sizes), "largest": max(sizes)}


def _title(number: int, total: int) -> str:
    """Most are unique. The rest follow a power law, with one title on a twentieth of everything."""
    chance = random.random()
    if chance < 0.05:
        return "Home"
    return f"Coin {int(total ** random.random())}" if chance < 0.2 else f"Only {number}"


def _add(scratch: Installation, numbers: range, total: int) -> None:
    """Each token links an account of its own. One in twenty also lists a handle that was not found."""
    at = datetime.now(UTC)
    made: dict[str, list[Doc]] = {"accounts": [], "tokens": [], "ties": []}
    change: Doc = {"at": at, "unread": ["review"], "objects_changed": [], "ties": [], "urls": []}
    for number in numbers:
        token_id, ref = ObjectId(), {"object": "account", "object_id": ObjectId()}
        identity = {"_id": ref["object_id"], "platform": "x", "platform_key": str(number)}
        words = {"name": _title(number, total), "handles": [{"key": f"user{number}"}], "outbound_urls": []}
        gone = {"target": f"x_profile:user{random.randrange(total * 20)}", "status": "not_found"}
        urls = [gone] if random.random() < 0.05 else []
        made["accounts"].append(identity | words | {"token_count": 1})
        made["tokens"].append(
            {"_id": token_id, "address": str(number), "started_at": at, "social_urls": urls}
        )
        made["ties"].append(ref | {"token_id": token_id, "link_depth": 0, "started_at": at})
        change["objects_changed"].append(ref | {"fields": None})
        change["ties"].append(ref | {"token_id": token_id})
        change["urls"] += (url | {"before": "pending"} for url in urls)
    for name, documents in (*made.items(), ("changes", [change])):
        scratch.database[name].insert_many(documents)
