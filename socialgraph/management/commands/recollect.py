from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from generators.contract.results import STATUSES
from generators.platforms import PLATFORMS
from socialgraph import wording
from socialgraph.collection.recollecting import Selection, recollect
from socialgraph.intake.addresses import spellings
from socialgraph.models.token import Token
from socialgraph.mongo import rows


class Command(BaseCommand):
    help = "Makes the matching URLs due now, with no reuse of earlier look-ups."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--status", action="append", choices=STATUSES, default=[], help="may be repeated")
        parser.add_argument("--platform", choices=PLATFORMS)
        parser.add_argument("--token", metavar="ADDRESS")

    def handle(self, *args: Any, **options: Any) -> None:
        token_ids = None
        if options["token"] is not None:
            token_ids = rows(Token).distinct("_id", {"address": {"$in": spellings(options["token"])}})
            if not token_ids:
                raise CommandError(f"No token has the address {options['token']!r}.")
        count = recollect(Selection(token_ids, options["status"], options["platform"]), "command")
        self.stdout.write(f"Due now: {wording.counted(count, 'URL')}.")
