from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import OperationalError

from tilehall.backups.layout import BackupRefused
from tilehall.backups.restoring import restore_from


class Command(BaseCommand):
    help = "Restore a backup into a new data folder or an empty database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            restore_from(file)
        except (BackupRefused, OperationalError, OSError) as error:
            raise CommandError(f"{file} was not restored, and nothing was changed. {error}") from None
        self.stdout.write(f"{file} is restored.")
