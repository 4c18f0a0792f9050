"""A run through provider faults and kills, which must end with the same data as a clean one."""

import random
import subprocess
import time
from typing import Any

from pymongo.errors import PyMongoError

from benchmarks.rig.corpus import corpus, written
from benchmarks.rig.facts import facts_in
from benchmarks.rig.installation import ALL_PROVIDERS, Installation, installation
from generators.processor import Processor
from generators.transport.config import PREFIX, Config
from generators.transport.executor import Executor
from socialgraph.demo.simulator.faults import FAULTS
from socialgraph.mongo import is_outage

SEED = 7
FAULT_RATE = 0.1
BUDGET = f"{PREFIX}DAILY_BUDGET"
# By paid provider: its host, and the fewest credits that a call to it costs.
PAID = {"scrapecreators": ("api.scrapecreators.com", 1), "twitterapi": ("api.twitterapi.io", 15)}
# Nothing is made due by hand: only the clock moves.
LATER = """
import time, time_machine
from django.core.management import call_command
with time_machine.travel(time.time() + {hours} * 3600):
    for command in ("collect", "refresh"):
        call_command(command)
"""

Doc = dict[str, Any]


def run(size: int | None = None) -> Doc:
    return compare(corpus(size), collector_kills=20, database_kills=5, seconds_between=6)


def compare(tokens: list[Doc], collector_kills: int, database_kills: int, seconds_between: float) -> Doc:
    with installation() as scratch:
        scratch.environment |= ALL_PROVIDERS
        file = written(tokens, scratch.folder)
        scratch.use_database("clean")
        scratch.run("import_tokens", file)
        scratch.run("collect")
        clean = facts_in(scratch.database)
        budget = min(_dollars(scratch).values()) / 2

        scratch.use_database("faulty")
        scratch.run("import_tokens", file)
        before = scratch.simulator(latency=0.1)
        rounds = _disturb(scratch, collector_kills, database_kills, seconds_between, budget)
        unreserved = _unreserved_calls(scratch, before)
        errors = scratch.database.tokens.count_documents({"social_urls.status": "error"})
        scratch.simulator(latency=0, faults=None)
        for hours in (2, 4):
            scratch.run("shell", "-v0", "-c", LATER.format(hours=hours))
        scratch.run("check_data")
        faulty = facts_in(scratch.database)
    differences = (clean - faulty) + (faulty - clean)
    return {
        "tokens": len(tokens),
        "facts_compared": clean.total(),
        "differences": differences.total(),
        "examples": [repr(fact) for fact in list(differences)[:10]],
        "tokens_with_errors_meanwhile": errors,
        "kills_with_work_left": sum(each["work_left"] for each in rounds),
        "most_of_a_budget_spent": round(max(each["spent"] for each in rounds), 4),
        "paid_calls_without_a_reservation": unreserved,
    }


def _disturb(
    scratch: Installation, kills: int, database_kills: int, seconds: float, budget: float
) -> list[Doc]:
    """The budget rises to `budget` in steps, so that every round can run into it."""
    chance, rounds = random.Random(SEED), []
    with_database = chance.sample(range(kills), database_kills)
    for number in range(kills):
        # Credit runs out in the last rounds, or there would be no paid calls left to disturb.
        names = [name for name in FAULTS if name != "no_credit" or number >= kills - 2]
        scratch.simulator(faults={"seed": SEED + number, "rate": FAULT_RATE, "names": names})
        allowed = budget * (number + 1) / kills
        with subprocess.Popen(
            scratch.command("work"),
            env=scratch.environment | {BUDGET: str(allowed)},
            stderr=subprocess.DEVNULL,
        ) as worker:
            while worker.poll() is None and not scratch.database.collectors.find_one({"pid": worker.pid}):
                time.sleep(0.05)
            time.sleep(seconds * chance.uniform(0.3, 1))
            work_left = bool(scratch.database.tokens.find_one({"social_urls.status": "pending"}))
            if number in with_database and (database := scratch.server.process()):
                database.kill()
                time.sleep(seconds)
            worker.kill()
        while not _database_answers(scratch):
            time.sleep(0.1)
        rounds.append({"work_left": work_left, "spent": max(_dollars(scratch).values()) / allowed})
    return rounds


def _credits(scratch: Installation, provider: str) -> list[int]:
    """Reserved on each day."""
    return [day["credits"] for day in scratch.database.provider_days.find({"provider": provider})]


def _dollars(scratch: Installation) -> dict[str, float]:
    """By paid provider, on its dearest day."""
    generators = Processor(Executor(Config.from_environment(scratch.environment))).generators.values()
    prices = {each.name: each.credit_price for generator in generators for each in generator.providers}
    return {name: max(_credits(scratch, name), default=0) * prices[name] for name in PAID}


def _unreserved_calls(scratch: Installation, before: dict[str, int]) -> int:
    """Those that the simulator has received beyond what the reserved credits can pay for."""
    calls = scratch.simulator()
    return sum(
        max(calls[host] - before[host] - sum(_credits(scratch, name)) // least, 0)
        for name, (host, least) in PAID.items()
    )


def _database_answers(scratch: Installation) -> bool:
    try:
        scratch.database.tokens.find_one()
    except PyMongoError as error:
        if not is_outage(error):
            raise
        return False
    return True
