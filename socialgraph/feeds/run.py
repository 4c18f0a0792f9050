"""One run of one source. It is the same for every feed."""

import asyncio
import logging
from collections import Counter
from collections.abc import Iterable

from bson import ObjectId
from pymongo.errors import PyMongoError

from generators.contract.errors import Code, Deferred, ExternalFetchError, unreadable
from generators.transport.config import Config
from generators.transport.meter import Meter, metering
from socialgraph.collection.outside import open_executor
from socialgraph.feeds import details, listings, sources
from socialgraph.feeds.feed import Row, Visit
from socialgraph.feeds.merging import distinct
from socialgraph.feeds.registry import FEEDS
from socialgraph.mongo import Doc, in_batches, now

TIME_BUDGET = 30 * 60
BATCH = 500
DETAIL_FAILURES_IN_A_ROW = 3

log = logging.getLogger(__name__)


class SwitchedOff(Exception):
    pass


class Run:
    def __init__(self, source: Doc) -> None:
        self.id = ObjectId()
        self.source = source
        self.feed = FEEDS[source["feed"]]
        self.started_at = now()
        self.outcome = "failed"
        self.cause: str | None = None
        self.detail_cause: str | None = None
        self.counts: Counter[str] = Counter()
        self.meter = Meter()
        # The dedup keys read, in the feed's order.
        self.keys: dict[str, None] = {}

    async def go(self, config: Config) -> None:
        try:
            async with open_executor(config) as executor, asyncio.timeout(TIME_BUDGET):
                since, known = self.source["last_success_at"], frozenset(self.source["window"])
                visit = Visit(executor, self.feed.provider(config), self.source["keyword"], since, known)
                earlier = await asyncio.to_thread(details.calls_today, visit.provider.name)
                with metering(self.meter):
                    await self._read_pages(visit)
                    await self._read_details(visit, self.feed.daily_calls(config) - earlier)
        except TimeoutError:
            self._stop("cut_short", "time_budget_spent")
        except SwitchedOff:
            self._stop("cut_short", "switched_off")
        except (ExternalFetchError, Deferred) as error:
            cause = "provider_paused" if isinstance(error, Deferred) else str(error)
            self._stop("cut_short" if self.keys else "failed", cause)
        except Exception as error:
            log.exception("The feed %s failed", self.feed.name)
            self._stop("failed", "database_failure" if isinstance(error, PyMongoError) else "crash")

    def _stop(self, outcome: str, cause: str) -> None:
        """Once the list itself has been read in full, what fails is only a detail."""
        if self.outcome == "ok":
            self.detail_cause = cause
        else:
            self.outcome, self.cause = outcome, cause

    async def _read_pages(self, visit: Visit) -> None:
        async for page in self.feed.pages(visit):
            self.counts["unreadable"] += page.unreadable
            self.detail_cause = page.detail_cause or self.detail_cause
            fresh = {key: row for key, row in distinct(page.rows).items() if key not in self.keys}
            await self._store(fresh.values())
            await self._carry_on()
        if self.counts["unreadable"] and not self.keys:
            raise unreadable("changed_shape")
        if not self.keys:
            self.outcome, self.cause = "empty", "the_feed_gave_no_token"
            return
        if self.feed.every is None:
            self.counts["closed"] = await asyncio.to_thread(listings.close_unseen, self.source, self.id)
        self.outcome = "ok"

    async def _read_details(self, visit: Visit, allowance: int) -> None:
        if self.outcome != "ok" or self.meter.calls >= allowance:
            return
        failures = 0
        for key, waiting in (await asyncio.to_thread(details.due, self.source, allowance)).items():
            if self.meter.calls >= allowance or failures == DETAIL_FAILURES_IN_A_ROW:
                return
            await self._carry_on()
            try:
                links, failures = await self.feed.links(visit, key), 0
            except ExternalFetchError as error:
                if error.code is not Code.UPSTREAM_UNAVAILABLE:
                    raise
                links, failures, self.detail_cause = None, failures + 1, str(error)
            if links is not None:
                await self._store(await asyncio.to_thread(details.completed, waiting, links))
            await asyncio.to_thread(details.put_back, waiting, read=links is not None)

    async def _store(self, rows: Iterable[Row]) -> None:
        def store(batch: list[Row]) -> None:
            # Counted in the thread, which finishes its batch even when the time runs out.
            self.counts.update(listings.store(self.source, self.id, self.started_at, batch))
            self.keys.update(dict.fromkeys(row.dedup_key for row in batch))

        for batch in in_batches(rows, BATCH):
            await asyncio.to_thread(store, batch)

    async def _carry_on(self) -> None:
        if not await asyncio.to_thread(sources.may_run, self.source["_id"]):
            raise SwitchedOff
