import json
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from socialgraph.intake.checking import checked_token
from socialgraph.intake.listing import Origin
from socialgraph.intake.store import BATCH, add_tokens
from socialgraph.mongo import in_batches


class Command(BaseCommand):
    help = "Adds or updates the tokens of a file."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        with options["file"].open("rb") as lines:
            tokens = (checked_token(**json.loads(line)) for line in lines)
            for batch in in_batches(tokens, BATCH):
                add_tokens(batch, Origin(f"file:{options['file'].name}"))
