"""A real backup, loaded over the same tables. A whole restore also migrates, which is too slow for one step."""

import io
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader

from tilehall.backups import layout
from tilehall.backups.later import later_backups
from tilehall.backups.restoring import load
from tilehall.backups.writing import back_up_to, write_table


@cache
def tables():
    loader = MigrationLoader(connection)
    migrations = layout.applied_migrations(loader)
    every = layout.tables_at(loader, migrations)
    return {label: table for label, table in every.items() if label not in layout.left_out(migrations)}


def take_backup():
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        return file, {label: write_table(archive, label, table) for label, table in tables().items()}


@transaction.atomic
def go_back_to(backup):
    file, listed = backup
    load(ZipFile(file), listed, tables())


def read_as_later():
    """The site as it is now, as a restore reads it from the backup that was made just before."""
    with TemporaryDirectory() as folder:
        back_up_to(Path(folder, "later.zip"))
        [later] = later_backups([Path(folder, "later.zip")], made_at="")
        return later
