import json
from dataclasses import asdict
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from socialgraph.collection import process
from socialgraph.collection.probing import check_providers


class Command(BaseCommand):
    help = "Makes one cheap real look-up with each provider that is set up, and says what works."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON line for each provider")

    def handle(self, *args: Any, **options: Any) -> None:
        findings = process.run(check_providers(process.config()))
        for each in findings:
            line = f"{each.state:<12} {each.provider:<16} {', '.join(each.platforms):<18} {each.detail}"
            self.stdout.write(json.dumps(asdict(each)) if options["json"] else line.rstrip())
        if failing := [each.provider for each in findings if each.state == "fails"]:
            raise CommandError(f"Not working: {', '.join(failing)}")
