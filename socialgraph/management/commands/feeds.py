from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from socialgraph import flags
from socialgraph.feeds import health, sources
from socialgraph.feeds.feed import BadSource
from socialgraph.feeds.registry import FEEDS


class Command(BaseCommand):
    help = "Lists the sources of tokens, or switches one on or off."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("action", nargs="?", choices=("list", "enable", "disable"), default="list")
        parser.add_argument("name", nargs="?", choices=FEEDS)
        parser.add_argument("--keyword", "--url", help="a token list's URL, or what narrows another feed")

    def handle(self, *args: Any, action: str, name: str | None, keyword: str | None, **options: Any) -> None:
        if action != "list" and not name:
            raise CommandError(f"Name a feed: {', '.join(FEEDS)}.")
        try:
            if name and action == "enable":
                sources.enable(name, keyword or "", "command")
            elif name and action == "disable" and not sources.disable(name, keyword, "command"):
                self.stderr.write("No such source had been added, so it is off already.")
        except BadSource as error:
            raise CommandError(error) from None
        for source in sources.all_sources():
            if name in (None, source["feed"]):
                self.stdout.write(f"{sources.label(source)}: {health.state(source)}")
        if action != "disable" and not flags.is_on(flags.FEED_COLLECTION):
            self.stderr.write(f"No feed is called until you run: flag {flags.FEED_COLLECTION} on")
