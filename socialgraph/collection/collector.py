"""Claims due work, looks it up side by side, and hands the outcomes to the writer."""

import asyncio
import logging
import threading
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from bson import ObjectId
from pymongo.errors import PyMongoError

from generators.contract.errors import Deferred
from generators.processor import Processor
from generators.transport.config import Config
from generators.transport.meter import Meter
from socialgraph.collection import heartbeat, outcome, queue
from socialgraph.collection.lanes import Lane, open_lanes
from socialgraph.collection.outlet import BATCH, Outlet
from socialgraph.collection.outside import open_executor
from socialgraph.collection.shared_gate import SharedGate
from socialgraph.collection.storing import Store, Summary
from socialgraph.models.work_item import BACKLOG, PRIORITIES, URGENT, WorkItem
from socialgraph.mongo import Doc, now, rows

POLL = 0.1
BEAT_EVERY = 2
# Urgent work may overfill a lane by this much, so that it never waits for a slow look-up to end.
URGENT_ROOM = 20
# Work that was only put off for this long still counts as due now.
PUT_OFF = timedelta(seconds=60)

log = logging.getLogger(__name__)


class Collector:
    def __init__(self, config: Config | None = None, priorities: Sequence[int] = PRIORITIES) -> None:
        self._priorities = priorities
        self.summary = Summary()
        self._config = config or Config.from_environment()
        self._owner = ObjectId()
        self._gate = SharedGate()
        self._store = Store(self._owner, self.summary)
        self._leased: set[str] = set()
        self._running: Counter[str] = Counter()
        self._put_off: dict[str, datetime | None] = {}
        # Lanes that had nothing for us. One query asks after all of them.
        self._resting: set[str] = set()
        self._claim_failed = False
        # Cancelling does not stop a claim in its thread, so leaving waits for it.
        self._claiming = threading.Lock()

    async def run(self, *, until_idle: bool) -> Summary:
        """Cancelling it, like killing the process, loses nothing: unstored work is still due."""
        self._urgent = Outlet(self._store, 0.005, self._stored)
        self._backlog = Outlet(self._store, 0.2, self._stored)
        try:
            await asyncio.to_thread(heartbeat.beat, self._owner)
            async with (
                open_executor(self._config, self._gate) as executor,
                asyncio.TaskGroup() as self._tasks,
            ):
                self._processor = Processor(executor)
                helpers = [
                    self._tasks.create_task(w)
                    for w in (self._urgent.run(), self._backlog.run(), self._beat())
                ]
                while await self._round() or not until_idle:  # noqa: ASYNC110 (other processes add work)
                    await asyncio.sleep(POLL / 2 if self._leased else POLL)
                for helper in helpers:
                    helper.cancel()
        finally:
            self._store.abandon.set()
            with suppress(PyMongoError):
                await asyncio.to_thread(self._leave)
        return self.summary

    def _leave(self) -> None:
        with self._claiming:
            heartbeat.leave(self._owner, holding_work=bool(self._leased) or self._claim_failed)

    async def _round(self) -> bool:
        """Fill the lanes. False once nothing is due, here or in another collector's hands."""
        lanes = open_lanes(self._processor, self._gate)
        put_off = dict(self._put_off)
        try:
            if put_off:
                await asyncio.to_thread(queue.put_back, self._owner, put_off)
                for target in put_off:
                    del self._put_off[target]
                    self._leased.discard(target)
            if self._claim_failed:  # It may have gone through all the same.
                await asyncio.to_thread(queue.release, self._owner, set(self._leased))
            self._claim_failed = True
            claimed = await asyncio.to_thread(self._claim, lanes)
            self._claim_failed = False
            for lane, item in claimed:
                self._leased.add(item["_id"])
                self._running[lane.name] += 1
                self._tasks.create_task(self._look_up(lane, item))
            return bool(self._leased) or await asyncio.to_thread(
                _anything_due, open_lanes(self._processor, self._gate)
            )
        except PyMongoError as error:
            log.warning("The queue could not be read (%s)", type(error).__name__)
            await asyncio.sleep(1)
            return True

    def _claim(self, lanes: list[Lane]) -> list[tuple[Lane, Doc]]:
        with self._claiming:
            return [] if self._store.abandon.is_set() else self._fill(lanes)

    def _fill(self, lanes: list[Lane]) -> list[tuple[Lane, Doc]]:
        resting = [kind for lane in lanes if lane.name in self._resting for kind in lane.kinds]
        if resting and queue.any_free(resting, self._priorities):
            self._resting.clear()
        writer_keeps_up = len(self._backlog.waiting) < BATCH * 2
        claimed = []
        for lane in lanes:
            room = lane.width - self._running[lane.name]
            if lane.name in self._resting or (lane.probing and room < 1) or room + URGENT_ROOM < 1:
                continue
            # Claiming a few at a time would spend more on the queue than on the work.
            if room >= lane.width / 4 and writer_keeps_up:
                items = queue.claim(self._owner, lane.kinds, room, self._priorities)
                if not items:
                    self._resting.add(lane.name)
            elif URGENT in self._priorities:
                items = queue.claim(self._owner, lane.kinds, min(room + URGENT_ROOM, lane.width), [URGENT])
            else:
                continue
            claimed += [(lane, item) for item in items]
        return claimed

    async def _look_up(self, lane: Lane, item: Doc) -> None:
        try:
            result = outcome.reused(item, self._config.reuse_seconds) or await self._call(lane, item)
            (self._urgent if item["priority"] == URGENT else self._backlog).put(result)
        except Deferred as wait:
            # If the whole lane now waits, the item keeps its place in it.
            pause = self._gate.pauses.get(wait.provider) if wait.provider == lane.name else None
            lane_waits = pause and pause.until > time.time()
            self._put_off[item["_id"]] = (
                None if lane_waits else now() + timedelta(seconds=max(wait.seconds, 1))
            )
        finally:
            self._running[lane.name] -= 1

    async def _call(self, lane: Lane, item: Doc) -> outcome.Outcome:
        asked = item.get("not_before")
        at, meter = max(now(), asked) if asked else now(), Meter(not_before=_not_before(item))
        result = await self._processor.look_up(queue.target_of(item), item["url"], meter)
        return outcome.of_result(item, result, at, meter, lane.name or None)

    def _stored(self, outcomes: list[outcome.Outcome]) -> None:
        self._leased.difference_update(each.target for each in outcomes)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(BEAT_EVERY)
            with suppress(PyMongoError):
                await asyncio.to_thread(heartbeat.beat, self._owner)


def _not_before(item: Doc) -> float:
    """A recollection or a retry must not be answered from what a generator still holds of the last try."""
    times = [item.get("not_before"), item["due_at"] if item.get("retries") else None]
    return max((at.timestamp() for at in times if at), default=0)


def _anything_due(lanes: list[Lane]) -> bool:
    kinds = [kind for lane in lanes for kind in lane.kinds]
    query = {"$or": [queue.due(kinds, now()), queue.due(kinds, now() + PUT_OFF, [URGENT, BACKLOG])]}
    return rows(WorkItem).find_one(query, {"_id": True}) is not None
