from typing import Any

from django.core.management import BaseCommand

from socialgraph.cluster import beat
from socialgraph.cluster.app import celery_app


class Command(BaseCommand):
    help = "Tells the Celery workers when to do what. Needs SOCIALGRAPH_BROKER_URL."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        app = celery_app()
        self.stderr.write("Sending the schedule to the workers (Ctrl-C stops it).", style_func=str)
        beat.run(app)
