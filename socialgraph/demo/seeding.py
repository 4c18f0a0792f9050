"""Fills the demo's database: the real collector looks at the simulated world on one day after another."""

import asyncio
from datetime import datetime

from generators.platforms import PLATFORMS
from generators.transport.config import KEYS, Config
from socialgraph import changes, flags
from socialgraph.collection.budget import set_budget
from socialgraph.collection.collector import Collector
from socialgraph.collection.recollecting import Selection, recollect
from socialgraph.demo.backdating import backdate
from socialgraph.demo.simulator.server import Simulator
from socialgraph.demo.stage import DAYS, Launch, Stage, address_of, chain_of, slug
from socialgraph.demo.stories import stage_on
from socialgraph.demo.stories.accounts import RECOLLECTED
from socialgraph.demo.stories.statuses import SPENT_PROVIDER
from socialgraph.feeds import sources
from socialgraph.intake.listing import ListedText, NewToken, Origin
from socialgraph.intake.store import add_tokens
from socialgraph.models.token import Token
from socialgraph.mongo import now, rows
from socialgraph.refresh import running
from socialgraph.refresh.lane import Run
from socialgraph.refresh.summary import Summary
from socialgraph.runtime.demo import MISSING_KEY

ORIGIN = Origin("file:demo", seeding=True)
FEED = "jupiter"


def days_left() -> list[int]:
    return [day for day in DAYS if not flags.is_on(_done(day))]


def seed(began: datetime) -> None:
    """A seeding that was cut short goes on from the day that it had reached."""
    for day in days_left():
        stage = stage_on(day, began)
        add_tokens([_token(launch) for launch in stage.launches if launch.day == day], ORIGIN, urgent=True)
        if day:
            asyncio.run(_look(stage, KEYS))
            backdate(began, now() - stage.ago(day))
        else:
            _last_day(stage)
        flags.switch(_done(day), True, "demo")


def _last_day(stage: Stage) -> None:
    set_budget(SPENT_PROVIDER, 0)
    again = rows(Token).distinct("_id", {"address": {"$in": [address_of(name) for name in RECOLLECTED]}})
    recollect(Selection(token_ids=again), "demo")
    asyncio.run(_look(stage, tuple(name for name in KEYS if name != MISSING_KEY)))
    changes.catch_up_all()
    sources.enable(FEED, "", "demo")
    flags.switch(flags.FEED_COLLECTION, True, "demo")


async def _look(stage: Stage, keys: tuple[str, ...]) -> None:
    """Refresh what is due, then collect."""
    simulator = Simulator(stage.world)
    config = Config(
        paid=True, pacing=False, upstream=await simulator.start(), keys=dict.fromkeys(keys, "demo")
    )
    try:
        run = Run(config, Summary(), now(), "schedule")
        await asyncio.gather(*(asyncio.to_thread(running.finish, platform, run) for platform in PLATFORMS))
        await Collector(config).run(until_idle=True)
    finally:
        await simulator.stop()


def _token(launch: Launch) -> NewToken:
    name, urls = launch.name, tuple(map(ListedText, launch.urls))
    symbol = slug(max(name.split(), key=len)).upper()[:8]
    return NewToken(chain_of(name), address_of(name), name, symbol, urls, launch.launched_at)


def _done(day: int) -> str:
    return f"demo.seeded.{day}"
