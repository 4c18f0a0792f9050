import sys
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from rich.console import Console
from rich.progress import FileSizeColumn, Progress, SpinnerColumn, TimeElapsedColumn

from socialgraph.export.catalogue import collections, exports
from socialgraph.export.formats import CONTENT_TYPES, chunks


class Command(BaseCommand):
    help = "Writes a collection to standard output, as JSON Lines or CSV."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        names = f"{', '.join(collections())}, review_candidates, notifications and others"
        parser.add_argument("collection", metavar="COLLECTION", help=names)
        parser.add_argument("--format", choices=list(CONTENT_TYPES), default="jsonl")

    def handle(self, *args: Any, collection: str, **options: Any) -> None:
        if not (export := collections().get(collection) or exports().get(collection)):
            raise CommandError(f"There is no {collection!r} to export. Choose from {', '.join(exports())}.")
        console, out = Console(stderr=True), sys.stdout.buffer
        columns = SpinnerColumn(), "Exporting", FileSizeColumn(), TimeElapsedColumn()
        hidden = not console.is_terminal or out.isatty()
        with Progress(
            *columns, console=console, transient=True, redirect_stdout=False, disable=hidden
        ) as bar:
            task = bar.add_task("", total=None)
            for chunk in chunks(options["format"], export.columns, export.rows()):
                bar.advance(task, out.write(chunk))
        out.flush()
