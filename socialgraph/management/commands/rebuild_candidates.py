from typing import Any

from django.core.management import BaseCommand

from socialgraph import wording
from socialgraph.models.candidate import Candidate
from socialgraph.mongo import rows
from socialgraph.review.checks import rebuild
from socialgraph.review.standing import OPEN


class Command(BaseCommand):
    help = "Derives the review candidates, groups and matches again. Decisions stay as they are."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        rebuild()
        total, waiting = (rows(Candidate).count_documents(query) for query in ({}, {"state": OPEN}))
        self.stdout.write(f"{wording.counted(total, 'candidate')}, {waiting:,} open.")
