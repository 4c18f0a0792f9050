from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.template.defaultfilters import filesizeformat
from pymongo.errors import PyMongoError
from rich.console import Console

from socialgraph.backup.errors import BackupError
from socialgraph.backup.taking import back_up
from socialgraph.mongo import database


class Command(BaseCommand):
    help = "Writes all stored data to one file, as of one moment. The app can keep running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        try:
            if file.exists() and not file.is_file():
                raise CommandError(f"{file} is not a plain file. Give the backup a name, such as backup.zip.")
            if file.exists() and not overwrite:
                raise CommandError(f"{file} exists. Choose another name, or add --overwrite.")
            with Console(stderr=True).status("Backing up"):
                back_up(database(), connection.settings_dict["HOST"], file)
        except OSError as error:
            raise CommandError(f"Could not write {file}: {error.strerror}") from error
        except (BackupError, PyMongoError) as error:
            raise CommandError(f"No backup was written. {error}") from error
        self.stdout.write(f"Backed up {database().name} to {file} ({filesizeformat(file.stat().st_size)}).")
