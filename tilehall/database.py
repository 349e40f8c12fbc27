"""Brings the database up to this version."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

from tilehall.backups.copies import keep_copy

SCHEMA_LOCK = int.from_bytes(b"tilehall")


@contextmanager
def schema_lock() -> Iterator[None]:
    """One process at a time changes the schema. The lock goes with a process that dies."""
    settings.DATA_FOLDER.mkdir(parents=True, exist_ok=True, mode=0o700)
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_FOLDER / "schema.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [SCHEMA_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [SCHEMA_LOCK])


def migrations_on_disk() -> set[tuple[str, str]]:
    """By their files' names. Django would import them all, at every start."""
    return {
        (app.label, file.stem) for app in apps.get_app_configs() for file in Path(app.path).glob("migrations/[!_]*.py")
    }


def is_up_to_date() -> bool:
    return MigrationRecorder(connection).applied_migrations().keys() == migrations_on_disk()


def migrate_if_needed() -> None:
    with schema_lock():
        if is_up_to_date():
            return
        executor = MigrationExecutor(connection)
        applied = executor.loader.applied_migrations
        if applied.keys() - executor.loader.disk_migrations.keys():
            raise CommandError("A newer Tilehall has used this database. Run that one, or restore an earlier backup.")
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if applied and connection.vendor == "sqlite":
            try:
                keep_copy("before-upgrade")
            except OSError as error:
                raise CommandError(f"The data was not upgraded, as no copy of it could be kept: {error}") from None
        call_command("migrate", interactive=False, verbosity=0)
