"""A run through provider faults and kills, which must end with the same data as a clean one."""

import random
import subprocess
import time
from typing import Any

from pymongo.errors import PyMongoError

from benchmarks.rig.corpus import corpus, written
from benchmarks.rig.facts import facts_in
from benchmarks.rig.installation import ALL_PROVIDERS, Installation, installation
from socialgraph.demo.simulator.faults import FAULTS
from socialgraph.mongo import is_outage

SEED = 7
FAULT_RATE = 0.1


def run(size: int | None = None) -> dict[str, Any]:
    return compare(corpus(size), collector_kills=20, database_kills=5, seconds_between=6)


def compare(
    tokens: list[dict[str, Any]], collector_kills: int, database_kills: int, seconds_between: float
) -> dict[str, Any]:
    with installation() as scratch:
        scratch.environment |= ALL_PROVIDERS
        file = written(tokens, scratch.folder)
        scratch.use_database("clean")
        scratch.run("import_tokens", file)
        scratch.run("collect")
        clean = facts_in(scratch.database)

        scratch.use_database("faulty")
        scratch.run("import_tokens", file)
        before = scratch.simulator(latency=0.1)
        pending_at_kills = _disturb(scratch, collector_kills, database_kills, seconds_between)
        errors = scratch.database.tokens.count_documents({"social_urls.status": "error"})
        scratch.simulator(latency=0, faults=None)
        _recover(scratch)
        scratch.run("check_data")
        faulty = facts_in(scratch.database)
        paid_calls = scratch.simulator().get("api.scrapecreators.com", 0) - before.get(
            "api.scrapecreators.com", 0
        )
        reserved = sum(
            day["credits"] for day in scratch.database.provider_days.find({"provider": "scrapecreators"})
        )
    differences = (clean - faulty) + (faulty - clean)
    return {
        "tokens": len(tokens),
        "facts_compared": clean.total(),
        "differences": differences.total(),
        "examples": [repr(fact) for fact in list(differences)[:10]],
        "tokens_with_errors_meanwhile": errors,
        "kills_with_work_left": sum(map(bool, pending_at_kills)),
        "paid_calls_without_a_reservation": max(paid_calls - reserved, 0),
    }


def _disturb(scratch: Installation, collector_kills: int, database_kills: int, seconds: float) -> list[int]:
    chance, pending = random.Random(SEED), []
    with_database = chance.sample(range(collector_kills), database_kills)
    for round in range(collector_kills):
        # Credit runs out in the last rounds, or there would be no paid calls left to disturb.
        names = [name for name in FAULTS if name != "no_credit" or round >= collector_kills - 2]
        scratch.simulator(faults={"seed": SEED + round, "rate": FAULT_RATE, "names": names})
        with subprocess.Popen(
            scratch.command("work"), env=scratch.environment, stderr=subprocess.DEVNULL
        ) as worker:
            while worker.poll() is None and not scratch.database.collectors.find_one({"pid": worker.pid}):
                time.sleep(0.05)
            time.sleep(seconds * chance.uniform(0.3, 1))
            pending.append(scratch.database.tokens.count_documents({"social_urls.status": "pending"}))
            if round in with_database and (database := scratch.server.process()):
                database.kill()
                time.sleep(seconds)
            worker.kill()
        while not _database_answers(scratch):
            time.sleep(0.1)
    return pending


def _database_answers(scratch: Installation) -> bool:
    try:
        scratch.database.tokens.find_one()
    except PyMongoError as error:
        if not is_outage(error):
            raise
        return False
    return True


def _recover(scratch: Installation) -> None:
    """What would happen by itself in the hours after, without the waiting."""
    for _ in range(2):
        scratch.run("recollect", "--status", "error", "--status", "skipped_paid")
        scratch.run("collect")
        gaps = [{"$set": {"refresh_due_at": "$read_at"}}]
        scratch.database.venues.update_many({"subtype": "community", "creator_id": None}, gaps)
        scratch.run("refresh")
    scratch.run("collect")
