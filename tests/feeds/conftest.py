import pytest

from socialgraph import flags
from socialgraph.demo.simulator.providers.feeds.market import market_of
from socialgraph.feeds import running, sources


@pytest.fixture
def market(upstream):
    market = market_of(upstream.world)
    market.clock = lambda: 1_790_000_000
    return market


@pytest.fixture
def run(db, upstream, market):
    """`run("jupiter", rows)` switches that source on, scripts its rows and runs it once."""
    flags.switch(flags.FEED_COLLECTION, True, "test")

    def run_once(feed, rows=None, keyword="", **config):
        if rows is not None:
            market.scripted[feed] = rows
        return running.run_source(sources.enable(feed, keyword, "test")["_id"], upstream.config(**config))

    return run_once
