"""Reads one platform's due objects side by side, so that its generator can batch them."""

import asyncio
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from bson import ObjectId

from generators import router
from generators.contract.errors import BrokenContract, Deferred, ExternalFetchError, Skip
from generators.contract.generator import Known
from generators.contract.objects import Object
from generators.contract.results import NoGraph, NotCalled
from generators.processor import Processor, refused
from generators.transport.config import Config
from generators.transport.meter import Meter
from generators.transport.provider import Provider
from socialgraph.collection.lanes import width_of
from socialgraph.collection.planner import key_of
from socialgraph.mongo import Doc, now
from socialgraph.rate_storage import rate_storage
from socialgraph.reading import current_handle
from socialgraph.refresh import due, writer
from socialgraph.refresh.reading import Reading
from socialgraph.refresh.share import HalfExecutor, HalfGate
from socialgraph.refresh.summary import Summary

LINGER = 0.5
# A wait for the pace is sat out if it is this short, and so many times for one object.
LONGEST_WAIT, MOST_WAITS = 61, 20


@dataclass(frozen=True)
class Run:
    config: Config
    summary: Summary
    # Objects that fall due later are left to the next run. With None they are taken as they come.
    due_by: datetime | None
    asked_by: str
    # Once true, calls under way are dropped, and their objects stay due.
    stopped: Callable[[], bool] = lambda: False
    # By the monotonic clock. After it, calls under way are finished and no more are begun.
    until: float = math.inf


class Lane:
    """Its caller holds the platform's lock."""

    def __init__(self, platform: str, run: Run) -> None:
        self._platform = platform
        self._run = run
        self._gate = HalfGate()
        self._began = time.time()
        self._running: dict[asyncio.Task[Reading | None], ObjectId] = {}
        self._out_of_pace = False

    async def work(self) -> None:
        storage = await asyncio.to_thread(rate_storage) if self._run.config.pacing else None
        async with HalfExecutor(self._run.config, self._gate, storage) as executor:
            self._processor = Processor(executor)
            try:
                while await self._round():
                    pass
            finally:
                for task in self._running:
                    task.cancel()
                await self._gate.sync()

    async def _round(self) -> bool:
        await self._gate.sync()
        if hindrance := self._hindrance():
            self._run.summary.hindered[self._platform] = hindrance
        elif time.monotonic() < self._run.until:
            self._run.summary.hindered.pop(self._platform, None)
            await self._fill()
        if not self._running:
            return False
        done, _ = await asyncio.wait(self._running, timeout=LINGER)
        if readings := [reading for task in done if (reading := task.result())]:
            await asyncio.to_thread(writer.store, readings, self._run.summary)
        for task in done:
            del self._running[task]
        return not self._run.stopped()

    async def _fill(self) -> None:
        width, busy = self._width(), list(self._running.values())
        if (room := width - len(busy)) >= width / 2:
            by = self._run.due_by or now()
            for stored in await asyncio.to_thread(due.take, self._platform, by, room, busy):
                self._running[asyncio.create_task(self._read(stored))] = stored["_id"]

    def _provider(self, url: str = "") -> Provider:
        """The one that reads the object at `url`, or else the platform's main one."""
        generator = self._processor.generators[self._platform]
        kinds = [router.classify(url).source_type, *generator.kinds]
        return next(filter(None, (self._processor.provider_for(self._platform, kind) for kind in kinds)))

    def _width(self) -> int:
        pause = self._gate.pause_of(self._provider())
        return 1 if pause and pause.probed else width_of(self._provider(), self._processor)

    def _hindrance(self) -> str | None:
        if self._gate.is_paused_by_staff(self._platform):
            return "paused_by_staff"
        try:
            self._processor.executor.check(self._provider())
        except (Skip, ExternalFetchError) as refusal:
            return str(refusal)
        except Deferred as wait:
            if not self._is_brief(wait):
                return self._gate.pauses[wait.provider].reason
        return "waiting_for_its_pace" if self._out_of_pace else None

    def _is_brief(self, wait: Deferred) -> bool:
        pause = self._gate.pauses.get(wait.provider)
        return wait.seconds <= LONGEST_WAIT and not (pause and pause.probed)

    async def _read(self, stored: Doc) -> Reading | None:
        """None if the whole lane has to wait, in which case the object keeps its place."""
        request = stored.get("request", {})
        # What a generator still holds may serve, unless something newer is stored or was asked for.
        known_at = [stored["read_at"], *(held["last_seen_at"] for held in stored.get("handles", ()))]
        newest = max(*known_at, request.get("at", stored["read_at"]))
        meter = Meter(not_before=max(self._began, newest.timestamp()))
        provider = self._provider(stored["url"])
        for _ in range(MOST_WAITS):
            at, answer = now(), await self._answer(stored, meter)
            if not isinstance(answer, Deferred) or not self._is_brief(answer):
                break
            await asyncio.sleep(answer.seconds)
        if isinstance(answer, Deferred) and provider.origin and answer.provider == self._provider().name:
            self._out_of_pace = True
            return None
        return Reading(stored, answer, at, meter, provider.name, request.get("asked_by", self._run.asked_by))

    async def _answer(self, stored: Doc, meter: Meter) -> Object | NoGraph | NotCalled | Deferred:
        kind, key = stored["object"], stored["platform_key"]
        known = Known(kind, key, stored.get("subtype"), current_handle(stored), stored["url"])
        try:
            answer = await self._processor.reread(self._platform, known, meter)
        except Deferred as wait:
            return wait
        if isinstance(answer, Object) and key_of(answer) != (kind, self._platform, key):
            return refused(BrokenContract("R-7", "an object read again has the same key"))
        return answer
