import os
import socket
import time
from argparse import ArgumentParser
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

from socialgraph.cluster.broker import broker_url
from socialgraph.runtime import browser_libraries, first_admin
from socialgraph.runtime.children import Child
from socialgraph.runtime.ports import LOOPBACK, is_free

START_SECONDS = 120


class Command(BaseCommand):
    help = "Serves the app and runs the collector, until Ctrl-C. This is what no command at all does."

    def add_arguments(self, parser: ArgumentParser) -> None:
        env = os.environ.get
        parser.add_argument("--host", default=env("SOCIALGRAPH_HOST") or LOOPBACK)
        parser.add_argument("--port", type=int, default=env("SOCIALGRAPH_PORT") or 8000)
        parser.add_argument(
            "--workers", type=int, default=env("SOCIALGRAPH_WEB_WORKERS") or 2, help="web processes"
        )
        parser.add_argument("--no-collector", action="store_true", help="serve pages only")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if not 0 < port < 2**16:
            raise CommandError(f"The port must be from 1 to 65535, not {port}.")
        if not is_free(port, host):
            raise CommandError(
                f"Cannot listen on {host} port {port}. Is socialgraph running already? "
                "Choose another port with SOCIALGRAPH_PORT."
            )
        has_workers = broker_url() is not None
        browser_libraries.ensure()
        if settings.DEMO:
            call_command("seed_demo")
        if admin := first_admin.create_if_missing():
            self._say("First admin, shown only this once:\n  Username: {}\n  Password: {}".format(*admin))
        try:
            with ExitStack() as stack:
                children = [stack.enter_context(_web_server(host, port, workers))]
                if has_workers:
                    self._say("A broker is set, so this serves pages only. `worker` and `beat` do the rest.")
                elif not options["no_collector"]:
                    children += (
                        stack.enter_context(Child(f"{part} collector", "socialgraph", "work", "--part", part))
                        for part in ("news", "backlog")
                    )
                origin = _wait_until_serving(children[0], host, port)
                self._say(f"socialgraph is at {origin}/ (Ctrl-C stops it)\nData and logs: {settings.HOME}")
                while True:
                    time.sleep(0.25)
                    for child in children:
                        child.revive()
        except KeyboardInterrupt:
            self._say("Stopped.")

    def _say(self, text: str) -> None:
        self.stderr.write(f"\n{text}", style_func=str)


def _web_server(host: str, port: int, workers: int) -> Child:
    return Child(
        "web server",
        "granian",
        *("--interface", "wsgi", "--host", host, "--port", port, "--log-level", "error"),
        *("--workers", workers, "--blocking-threads", 4, "--backpressure", 256),
        *("--respawn-failed-workers", "--workers-kill-timeout", 3),
        "socialgraph.wsgi:application",
    )


def _wait_until_serving(server: Child, host: str, port: int) -> str:
    host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
    deadline = time.monotonic() + START_SECONDS
    while server.process.poll() is None and time.monotonic() < deadline:
        try:
            socket.create_connection((host, port), timeout=1).close()
        except OSError:
            time.sleep(0.05)
        else:
            return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    raise CommandError("The web server did not start.")
