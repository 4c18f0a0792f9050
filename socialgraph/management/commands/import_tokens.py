import json
import os
import sys
from collections import Counter
from pathlib import Path
from typing import IO, Any

from django.core.management import BaseCommand, CommandError, CommandParser
from rich.console import Console
from rich.progress import Progress

from socialgraph.intake.files.reading import records
from socialgraph.intake.files.records import BadFile
from socialgraph.intake.importing import (
    OUTCOMES,
    NoChain,
    Refusal,
    checked,
    file_origin,
    import_rows,
    summary,
)
from socialgraph.intake.times import DATE_ORDERS


class Command(BaseCommand):
    help = "Adds or updates the tokens of a file: JSON Lines, JSON, CSV, xlsx or a plain list."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="- is standard input")
        parser.add_argument("--chain", default="", help="the chain of rows that name none")
        parser.add_argument("--encoding", default="utf-8", help="such as cp1252 or cp949 (default: utf-8)")
        parser.add_argument("--date-order", choices=DATE_ORDERS, default="", help="of dates like 01/02/2024")
        parser.add_argument("--json", action="store_true", help="print the summary as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        name = options["file"]
        counts: Counter[str] = Counter()
        try:
            with open(0 if name == "-" else name, "rb", closefd=name != "-") as stream:
                _import(stream, "stdin" if name == "-" else Path(name).name, options, counts)
        except OSError as error:
            raise CommandError(f"{name}: {error.strerror}") from None
        except NoChain as error:
            raise CommandError(f"{name}: {error}. Say which with --chain, as in --chain solana") from None
        except BadFile as error:
            read = f" Nothing after that was read. {summary(counts)}" if counts else ""
            raise CommandError(f"{name}: {error}.{read}") from None
        self.stdout.write(
            json.dumps({key: counts[key] for key in OUTCOMES}) if options["json"] else summary(counts)
        )
        if counts["refused"]:
            sys.exit(1)


def _import(stream: IO[bytes], name: str, options: dict[str, Any], counts: Counter[str]) -> None:
    console = Console(stderr=True)
    size = os.fstat(stream.fileno()).st_size if stream.seekable() else None
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Importing", total=size)

        def report(more: Counter[str], refusals: list[Refusal]) -> None:
            counts.update(more)
            sys.stderr.writelines(f"{place}: {reason}\n" for place, reason in refusals)
            progress.update(
                bar, completed=stream.tell() if size else 0, description=f"{counts.total():,} rows"
            )

        found = checked(records(stream, options["encoding"]), options["chain"], options["date_order"])
        import_rows(found, file_origin(name), report)
