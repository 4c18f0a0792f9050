from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from pymongo.errors import PyMongoError
from rich.console import Console

from socialgraph.backup import restoring
from socialgraph.backup.errors import BackupError
from socialgraph.mongo import database
from socialgraph.wording import counted


class Command(BaseCommand):
    help = "Fills the database from a backup, after checking the whole file."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        how = parser.add_mutually_exclusive_group()
        how.add_argument("--overwrite", action="store_true", help="replace all that the database holds")
        how.add_argument("--check", action="store_true", help="only try the file on a scratch server")

    def handle(self, *args: Any, file: Path, overwrite: bool, check: bool, **options: Any) -> None:
        try:
            if not check:
                restoring.require_replaceable(database(), overwrite=overwrite)
            with (
                Console(stderr=True).status("Checking the backup") as status,
                restoring.rehearsed(file) as backup,
            ):
                if not check:
                    status.update("Restoring")
                    # Again, because the check may have taken long.
                    restoring.require_replaceable(database(), overwrite=overwrite)
                    restoring.replace(database(), connection.settings_dict["HOST"], backup)
        except (BackupError, OSError, PyMongoError) as error:
            raise CommandError(str(error)) from error
        tokens, users = backup.counts.get("tokens", 0), backup.counts.get("auth_user", 0)
        self.stdout.write(
            f"{'The backup can be restored' if check else f'Restored {database().name}'}: "
            f"{counted(tokens, 'token')} and {counted(users, 'user')}, "
            f"as of {backup.manifest.taken_at:%Y-%m-%d %H:%M:%S %Z}."
        )
