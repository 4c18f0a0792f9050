from importlib import import_module
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from socialgraph import changes, schedule, wording

SHOWN = 200


class Command(BaseCommand):
    help = "Checks every rule that stored data can break, and exits 1 if one is broken."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--rebuild", action="store_true", help="first derive all counts and signals again"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        # The other areas derive their data from the ties, so those come first.
        areas = sorted(changes.areas_with("checks"), key=lambda area: area != "integrity")
        modules = [import_module(f"socialgraph.{area}.checks") for area in areas]
        schedule.finish_following()
        if options["rebuild"]:
            for module in modules:
                module.rebuild()
        count = 0
        for module in modules:
            for problem in module.problems():
                count += 1
                if count <= SHOWN:
                    self.stdout.write(problem)
        if count:
            raise CommandError(f"{wording.counted(count, 'problem')} in the stored data.")
        self.stdout.write("The stored data breaks no rule.")
