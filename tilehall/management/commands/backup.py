from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import OperationalError

from tilehall.backups.layout import BackupRefused
from tilehall.backups.writing import back_up_to


class Command(BaseCommand):
    help = "Write the whole site to one file. It is safe while the site is serving."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.resolve().parent == settings.DATA_FOLDER and file.name.startswith(("tilehall.sqlite3", "secret-key")):
            raise CommandError(f"{file} is part of the site itself. Choose another name.")
        try:
            back_up_to(file)
        except BackupRefused as refusal:
            raise CommandError(refusal) from None
        except OperationalError as error:
            raise CommandError(f"The database cannot be read: {error}") from None
        except OSError as error:
            raise CommandError(f"{file} cannot be written: {error.strerror}.") from None
        self.stdout.write(f"The site is backed up in {file}. Keep it private: it holds members' details.")
