"""The one entry point behind `./run`, `manage.py` and the installed `socialgraph`.

Imports are late so that `classify` loads neither Django nor a database driver.
"""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from importlib import import_module

from socialgraph.runtime.errors import StartError

HELP = {"help", "--help", "-h", "version", "--version"}
NEED_NO_DATABASE = {"check", "diffsettings"}
MANAGE_MIGRATIONS = {"migrate", "makemigrations", "showmigrations"}
OTHER_COMMANDS = {
    "classify": "Says what each URL of a file or of standard input points to. Needs no database.",
    "demo": "Serves invented data from a separate database, or runs the command that follows on it.",
}


def main(argv: Sequence[str] | None = None) -> int:
    args = list(sys.argv[1:] if argv is None else argv)
    # Imports, rows and look-ups make many objects and few cycles.
    gc.set_threshold(100_000)
    # A thread that stores needs the interpreter back after each of its round trips.
    sys.setswitchinterval(0.001)
    try:
        if args[:1] == ["classify"]:
            return int(import_module("socialgraph.classify").main(args[1:]))
        _manage(args)
    except StartError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # As in `export tokens | head`. Python would flush again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0


def _manage(args: list[str]) -> None:
    import django
    from django.core.management import execute_from_command_line, get_commands

    from socialgraph.runtime import database, demo

    os.environ["DJANGO_SETTINGS_MODULE"] = "socialgraph.settings"
    os.umask(0o077)
    # Leave through the `with` blocks, so that what was started is stopped.
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, lambda number, _: sys.exit(128 + number))
    with ExitStack() as stack:
        if args[:1] == ["demo"]:
            args = args[1:]
            stack.enter_context(demo.surroundings())
        if not args or (args[0].startswith("-") and args[0] not in HELP):
            args = ["serve", *args]
        if args[0] in HELP - {"version", "--version"} and len(args) == 1:
            django.setup()
            _print_commands([name for name, app in get_commands().items() if app == "socialgraph"])
            return
        if args[0] not in HELP | NEED_NO_DATABASE and {"-h", "--help"}.isdisjoint(args):
            stack.enter_context(database.available())
            _read_settings()
            if args[0] != "restore":  # It replaces the data, whatever state that is in.
                database.claim()
                if args[0] not in MANAGE_MIGRATIONS:
                    database.migrate()
        execute_from_command_line(["socialgraph", *args])


def _read_settings() -> None:
    from django import setup
    from django.conf import settings

    from generators.transport.config import Config

    try:
        Config.from_environment()
        settings.DEBUG  # noqa: B018  (the first use loads them)
    except ValueError as error:
        raise StartError(f"A setting is wrong (see docs/settings.md): {error}") from error
    setup()


def _print_commands(names: list[str]) -> None:
    from django.core.management import load_command_class
    from rich import print
    from rich.table import Table
    from rich.text import Text

    summaries = {name: load_command_class("socialgraph", name).help for name in names} | OTHER_COMMANDS
    table = Table.grid(padding=(0, 2))
    for name, summary in sorted(summaries.items()):
        table.add_row(Text(name, "bold"), Text(summary))
    print(Text("Usage: socialgraph [demo] [COMMAND] [--help]\n"), table, sep="\n")
    print("\nDjango's own commands, such as changepassword, work too: `help --commands` lists all.")
