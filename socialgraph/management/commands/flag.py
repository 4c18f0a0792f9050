from typing import Any

from django.core.management import BaseCommand, CommandParser

from generators.platforms import PLATFORMS
from socialgraph import flags


class Command(BaseCommand):
    help = "Shows a flag, or switches it on or off. It takes effect without a restart."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", choices=[flags.FEED_COLLECTION, *map(flags.platform_paused, PLATFORMS)])
        parser.add_argument("position", nargs="?", choices=("on", "off"))

    def handle(self, *args: Any, name: str, position: str | None, **options: Any) -> None:
        if position:
            flags.switch(name, position == "on", "command")
        self.stdout.write(f"{name} is {'on' if flags.is_on(name) else 'off'}.")
