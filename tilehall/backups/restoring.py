"""Restores a backup in one transaction: the schema of its day, its rows, then the migrations made since."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.core.management.sql import emit_post_migrate_signal
from django.db import DataError, IntegrityError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from clubs.mail.kept import hold_restored_letters
from tilehall.backups import layout
from tilehall.backups.counters import set_last_id
from tilehall.backups.later import later_backups
from tilehall.backups.layout import DAMAGE, BackupRefused
from tilehall.backups.mail_since import keep_mail_since
from tilehall.backups.names_since import keep_names_hidden
from tilehall.database import schema_lock

DAMAGED = "The file is damaged, or is not a Tilehall backup"
NEWER = "A newer Tilehall made this backup. Upgrade this one first."
# A site that was only started has none of these.
SIGNS_OF_USE = ("clubs.user", "clubs.club", "clubs.player")
NUL_OR_BACKSLASH = re.compile(rb"\\u0000|\\\\")


class Since(NamedTuple):
    """What has happened to members after the backup was made, for whoever restores it."""

    readdressed: list[str]
    erased: list[str]


def restore_from(path: Path, others: Sequence[Path] = ()) -> Since:
    with path.open("rb") as file:
        return restore_file(file, others)


def restore_file(file: IO[bytes], others: Sequence[Path] = ()) -> Since:
    """`others` are the backups within reach, newest first. Later ones tell what became of the mail and the names."""
    try:
        archive = ZipFile(file)
        manifest = checked_manifest(archive)
    except DAMAGE as error:
        raise BackupRefused(f"{DAMAGED} ({error}).") from None
    # SQLite can change its schema inside a transaction only if its key checks were put off beforehand.
    with schema_lock(), connection.constraint_checks_disabled(), transaction.atomic():
        drop_unused_site()
        tables = migrate_to(manifest["migrations"])
        try:
            load(archive, manifest["tables"], tables)
        except (*DAMAGE, IntegrityError) as error:
            raise BackupRefused(f"{DAMAGED} ({error}).") from None
        executor = MigrationExecutor(connection, settle_keys)
        executor.migrate(executor.loader.graph.leaf_nodes())
        emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)
        hold_restored_letters()
        later = list(later_backups(others, manifest["made_at"]))
        return Since(keep_mail_since(later), keep_names_hidden(later[0]) if later else [])


def settle_keys(step: str, *details: object) -> None:
    """Do what a commit after each migration would: PostgreSQL checks its keys, and defers the next checks again."""
    if step == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()


def checked_manifest(archive: ZipFile) -> dict[str, Any]:
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in archive.infolist()):
        raise BadZipFile("unknown compression")
    manifest = layout.manifest_in(archive)
    if manifest["format"] > layout.FORMAT:
        raise BackupRefused(NEWER)
    migrations = [(app, name) for app, name in manifest["migrations"]]
    if set(migrations) - MigrationLoader(None).disk_migrations.keys():
        raise BackupRefused(NEWER)
    if broken := archive.testzip():
        raise BadZipFile(f"{broken} fails its checksum")
    if missing := {layout.table_in(archive, label) for label in manifest["tables"]} - set(archive.namelist()):
        raise BadZipFile(f"{min(missing)} is missing")
    return {"migrations": migrations, "tables": dict(manifest["tables"]), "made_at": manifest["made_at"]}


def drop_unused_site() -> None:
    loader = MigrationLoader(connection)
    if not (applied := layout.applied_migrations(loader)):
        return
    tables = layout.tables_at(loader, applied)
    if any(tables[label]._base_manager.exists() for label in SIGNS_OF_USE if label in tables):
        raise BackupRefused("This site has data already. Restore into a new data folder or an empty database.")
    with connection.schema_editor() as editor:
        for name in [*(table._meta.db_table for table in tables.values()), "django_migrations"]:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(name)})


def migrate_to(migrations: list[layout.Migration]) -> dict[str, layout.Table]:
    """Return the tables that a backup of that schema holds."""
    executor = MigrationExecutor(connection, settle_keys)
    steps = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    executor.migrate(migrations, plan=[step for step in steps if (step[0].app_label, step[0].name) in migrations])
    tables = layout.tables_at(executor.loader, migrations)
    return {label: table for label, table in tables.items() if label not in layout.left_out(migrations)}


def load(archive: ZipFile, listed: dict[str, Any], tables: dict[str, layout.Table]) -> None:
    expected = {label: set(layout.columns_of(table)) for label, table in tables.items()}
    if expected != {label: set(entry["columns"]) for label, entry in listed.items()}:
        raise ValueError("its tables are not those of its version")
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        for label, entry in listed.items():
            table = tables[label]
            fields = [layout.columns_of(table)[name] for name in entry["columns"]]
            name, columns = quote(table._meta.db_table), ", ".join(quote(str(field.column)) for field in fields)
            cursor.execute(f"DELETE FROM {name}")  # Rows that a migration made are in the backup too.
            insert = f"INSERT INTO {name} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
            try:
                cursor.executemany(insert, rows_of(archive, label, fields))  # type: ignore[arg-type]
            except DataError as error:
                raise BackupRefused(f"This database cannot hold a value in {label} ({error}).") from None
            if table._base_manager.count() != entry["rows"]:
                raise ValueError(f"{label} should have {entry['rows']} rows")
            set_last_id(table, entry["last_id"])
    connection.check_constraints()


def rows_of(archive: ZipFile, label: str, fields: list["models.Field[Any, Any]"]) -> Iterator[list[Any]]:
    database = transaction.get_connection()  # The proxy costs a look-up for each value.
    with archive.open(layout.table_in(archive, label)) as member:
        for line in member:
            if database.vendor == "postgresql":  # It cannot store the NUL character, which SQLite can.
                line = NUL_OR_BACKSLASH.sub(lambda found: found[0].replace(b"0000", b"fffd"), line)
            yield [
                None if value is None and field.null else field.get_db_prep_value(field.to_python(value), database)
                for field, value in zip(fields, json.loads(line), strict=True)
            ]
