"""The one entry point behind `./run`, `manage.py` and the installed `socialgraph`.

Imports are late so that `classify` loads neither Django nor a database driver.
"""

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


def main(argv: Sequence[str] | None = None) -> int:
    args = list(sys.argv[1:] if argv is None else argv)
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
    from django.core.management import execute_from_command_line

    from socialgraph.runtime import database

    os.environ["DJANGO_SETTINGS_MODULE"] = "socialgraph.settings"
    # Leave through the `with` blocks, so that what was started is stopped.
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, lambda number, _: sys.exit(128 + number))
    args = args or ["serve"]
    with ExitStack() as stack:
        if HELP.isdisjoint({args[0], *(arg for arg in args if arg.startswith("-"))}) and (
            args[0] not in NEED_NO_DATABASE
        ):
            stack.enter_context(database.available())
            django.setup()
            if args[0] not in MANAGE_MIGRATIONS:
                database.migrate()
        execute_from_command_line(["socialgraph", *args])
