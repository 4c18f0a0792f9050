from typing import Any

from django.core.management import BaseCommand

from socialgraph.cluster import worker
from socialgraph.cluster.app import celery_app
from socialgraph.collection import process


class Command(BaseCommand):
    help = "Collects and does scheduled work as a Celery worker. Needs SOCIALGRAPH_BROKER_URL, and a beat."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        process.config()  # A wrong setting ends the command now, and not each task later.
        app = celery_app()
        self.stderr.write("The worker starts when it hears a beat (Ctrl-C stops it).", style_func=str)
        raise SystemExit(worker.run(app))
