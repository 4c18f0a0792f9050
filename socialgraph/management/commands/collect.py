import asyncio
import json
import threading
import time
from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, CommandParser

from generators.contract.results import ABSENT, SKIPPED
from socialgraph import changes, schedule, wording
from socialgraph.collection import process, queue
from socialgraph.collection.collector import Collector
from socialgraph.collection.lanes import platform_of_kind
from socialgraph.collection.storing import Summary
from socialgraph.management import progress
from socialgraph.models.work_item import BACKLOG, URGENT, WorkItem
from socialgraph.mongo import Doc, now, rows

# Nobody is watching, and followers do less in all when they read more at a time.
FOLLOW_EVERY = 10


class Command(BaseCommand):
    help = "Looks up the listed URLs that are due, until none is."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="print the summary as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        collector, started, stop = Collector(process.config()), time.monotonic(), threading.Event()
        for chore in schedule.chores():
            if chore.before_collect:
                chore.run()
        total = rows(WorkItem).count_documents(queue.due(platform_of_kind(), now()))
        schedule.start([schedule.Chore("follow", changes.catch_up_all, FOLLOW_EVERY, alone=False)], stop)
        try:
            summary = process.run(_with_progress(collector, total))
        finally:
            stop.set()
        schedule.finish_following()
        report = _report(summary, time.monotonic() - started)
        self.stdout.write(json.dumps(report) if options["json"] else _in_words(report))


async def _with_progress(collector: Collector, total: int) -> Summary:
    running = asyncio.create_task(collector.run(until_idle=True))
    line = "Looked up {:,} of {:,} targets"
    try:
        await progress.show_until_done(
            [running], "Looking up", line, lambda: collector.summary.look_ups, total
        )
    finally:
        running.cancel()
        await asyncio.wait([running])
    return running.result()


def _report(summary: Summary, seconds: float) -> Doc:
    statuses = summary.statuses
    asked_for = queue.due(platform_of_kind(), now() + timedelta(days=2), [URGENT, BACKLOG])
    return {
        "urls": statuses.total(),
        "judged": sum(statuses[status] for status in ("ok", *ABSENT)),
        "unreadable": statuses["error"],
        "skipped": sum(statuses[status] for status in ("unsupported", *SKIPPED)),
        "statuses": dict(statuses.most_common()),
        "look_ups": summary.look_ups,
        "calls": round(summary.calls),
        "credits": round(summary.credits),
        "dollars": round(summary.dollars, 4),
        "targets_held_back": rows(WorkItem).count_documents(asked_for),
        "seconds": round(seconds, 1),
    }


def _in_words(report: Doc) -> str:
    lines = [
        *progress.status_lines(report["urls"], "URL", report),
        f"{wording.counted(report['look_ups'], 'look-up')}, {wording.counted(report['calls'], 'call')}, "
        f"${report['dollars']:.2f}, {report['seconds']} s.",
    ]
    if held := report["targets_held_back"]:
        lines.append(
            f"Held back by a provider's pause or pace: {wording.counted(held, 'target')}. See Health."
        )
    return "\n".join(lines)
