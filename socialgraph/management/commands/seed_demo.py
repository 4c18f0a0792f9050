from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from socialgraph import locks
from socialgraph.demo import seeding
from socialgraph.runtime import demo


class Command(BaseCommand):
    help = "Fills the demo's database with its invented tokens, once. `demo` runs it by itself."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.DEMO:
            raise CommandError("Invented tokens go only into the demo's database: run `demo seed_demo`.")
        if not seeding.days_left():
            return
        with locks.holding("seed_demo") as free:
            if not free:
                raise CommandError("Another process is filling the demo's database. Try again in a moment.")
            self.stderr.write("Collecting the demo's invented tokens...", style_func=str)
            seeding.seed(demo.began())
