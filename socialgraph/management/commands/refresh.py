import asyncio
import json
import threading
import time
from datetime import datetime
from typing import Any

from django.core.management import BaseCommand, CommandParser

from generators.contract.results import ABSENT
from generators.registry import generator_classes
from socialgraph import schedule, wording
from socialgraph.collection import process
from socialgraph.collection.shared_gate import probe_now
from socialgraph.management import progress
from socialgraph.mongo import Doc, now
from socialgraph.refresh import due, retention, running
from socialgraph.refresh.lane import Run
from socialgraph.refresh.summary import Summary


class Command(BaseCommand):
    help = "Reads again the stored objects that are due, until none is."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--all", action="store_true", help="make every object due first")
        parser.add_argument("--json", action="store_true", help="print the summary as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        config, started, stop = process.config(), time.monotonic(), threading.Event()
        if options["all"]:
            due.make_all_due()
            probe_now()
        due_by = now()
        total = sum(due.count(platform, due_by) for platform in generator_classes())
        run = Run(config, Summary(), due_by, "command", stop.is_set)
        process.run(_with_progress(run, total, stop))
        retention.sweep()
        schedule.finish_following()
        report = _report(run.summary, total, due_by, time.monotonic() - started)
        self.stdout.write(json.dumps(report) if options["json"] else _in_words(report))


async def _with_progress(run: Run, total: int, stop: threading.Event) -> None:
    lanes = [asyncio.create_task(asyncio.to_thread(running.finish, p, run)) for p in generator_classes()]
    line = "Read {:,} of {:,} objects"
    try:
        await progress.show_until_done(lanes, "Reading again", line, lambda: run.summary.done, total)
    finally:
        stop.set()
    await asyncio.gather(*lanes)


def _report(summary: Summary, total: int, due_by: datetime, seconds: float) -> Doc:
    statuses = summary.statuses
    held: dict[str, Doc] = {
        platform: {"objects": count, "cause": cause}
        for platform, cause in sorted(summary.hindered.items())
        if (count := due.count(platform, due_by))
    }
    judged = sum(statuses[status] for status in ("ok", *ABSENT))
    return {
        "objects": statuses.total(),
        "judged": judged,
        "unreadable": statuses["error"],
        "skipped": statuses.total() - judged - statuses["error"],
        "statuses": dict(statuses.most_common()),
        "changes": dict(summary.changes.most_common()),
        "held_back": held,
        "read_elsewhere": max(0, total - statuses.total() - sum(each["objects"] for each in held.values())),
        "calls": round(summary.calls),
        "dollars": round(summary.dollars, 4),
        "seconds": round(seconds, 1),
    }


def _in_words(report: Doc) -> str:
    changed = ", ".join(f"{field} {count:,}" for field, count in report["changes"].items())
    lines = [
        *progress.status_lines(report["objects"], "object", report),
        f"Changes: {changed or 'none'}.",
        f"{wording.counted(report['calls'], 'call')}, ${report['dollars']:.2f}, {report['seconds']} s.",
        *(
            f"Still due on {platform}: {held['objects']:,}. {wording.cause(held['cause'])}."
            for platform, held in report["held_back"].items()
        ),
    ]
    if report["read_elsewhere"]:
        lines.append(f"Another process read {report['read_elsewhere']:,} more.")
    return "\n".join(lines)
