from typing import Any

from django.core.management import BaseCommand
from rich.console import Console

from socialgraph import flags, wording
from socialgraph.collection import process
from socialgraph.feeds import running, sources
from socialgraph.mongo import Doc


class Command(BaseCommand):
    help = "Runs each enabled source once, now. `collect` then reads the URLs that they brought."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not flags.is_on(flags.FEED_COLLECTION):
            self.stderr.write(f"No feed was called. Allow it with: flag {flags.FEED_COLLECTION} on")
            return
        with Console(stderr=True).status("Reading the feeds"):
            runs = running.run_all(process.config())
        if not runs:
            self.stderr.write("No source is on. Switch one on with: feeds enable NAME")
        for source, run in runs:
            self.stdout.write(f"{sources.label(source)}: {_summary(run) if run else 'already running'}")


def _summary(run: Doc) -> str:
    counts = run["counts"]
    parts = [wording.cause(run["outcome"]).lower(), wording.counted(counts["rows"], "row")]
    parts.append(wording.counted(counts["new_tokens"], "new token"))
    parts += [f"{counts[name]:,} {name}" for name in ("changed", "closed", "unreadable") if counts[name]]
    parts += [name for name in ("seeding", "gap") if run[name]]
    cause = run["cause"] or run["detail_cause"]
    return ", ".join(parts) + (f". {wording.cause(cause)}" if cause else "")
