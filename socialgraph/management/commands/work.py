import threading
from typing import Any

from django.core.management import BaseCommand

from socialgraph import schedule
from socialgraph.collection import process
from socialgraph.collection.collector import Collector


class Command(BaseCommand):
    help = "Runs the collector and all scheduled work until it is stopped. The app starts one by itself."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        collector = Collector(process.config())
        stop = threading.Event()
        schedule.start(schedule.chores(), stop)
        try:
            process.run(collector.run(until_idle=False))
        finally:
            stop.set()
