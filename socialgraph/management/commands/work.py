import threading
from typing import Any

from django.core.management import BaseCommand, CommandParser

from socialgraph import schedule
from socialgraph.collection import process
from socialgraph.collection.collector import Collector
from socialgraph.models.work_item import BACKLOG, PRIORITIES, RETRY, URGENT

PRIORITIES_OF = {"all": PRIORITIES, "news": (URGENT,), "backlog": (BACKLOG, RETRY)}


class Command(BaseCommand):
    help = "Runs the collector and all scheduled work until it is stopped. The app does so by itself."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--part",
            choices=PRIORITIES_OF,
            default="all",
            help="`news` is new tokens and scheduled work. `backlog` is the rest, and gives way to pages",
        )

    def handle(self, *args: Any, part: str, **options: Any) -> None:
        collector = Collector(process.config(), PRIORITIES_OF[part])
        stop = threading.Event()
        if part == "backlog":
            process.give_way()
        else:
            schedule.start(schedule.chores(), stop)
        try:
            process.run(collector.run(until_idle=False))
        finally:
            stop.set()
