"""Makes a backup, from one moment's view of the database, without holding up a result."""

import json
import os
import shutil
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from tilehall.backups import layout
from tilehall.backups.counters import last_id
from web.one_moment import one_moment
from web.spelling import spell

DRAFT_SECONDS = 600


def copy_whole(source: IO[bytes], file: IO[bytes]) -> None:
    shutil.copyfileobj(source, file)
    file.flush()
    os.fsync(file.fileno())


def drop_drafts(path: Path) -> None:
    """Those that killed backups left beside it. A recent one under another name may still be in use."""
    for draft in path.parent.glob(".*.????????.draft"):
        with suppress(OSError):
            if draft.name.startswith(f".{path.name}.") or time.time() - draft.stat().st_mtime > DRAFT_SECONDS:
                draft.unlink()


def back_up_to(path: Path) -> None:
    """Written aside and moved, so that a crash cannot spoil an earlier file of the same name."""
    drop_drafts(path)
    # The slow part goes into a file with no name, which the system deletes even if this process is killed.
    with tempfile.TemporaryFile(dir=path.parent) as made:
        write_backup(made)
        made.seek(0)
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".draft")
        try:
            with os.fdopen(handle, "wb") as file:
                copy_whole(made, file)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)


def write_backup(file: IO[bytes]) -> None:
    with one_moment(), ZipFile(file, "w", ZIP_DEFLATED) as archive:
        loader = MigrationLoader(connection)
        migrations = layout.applied_migrations(loader)
        if not migrations:
            raise layout.BackupRefused("There is no site here to back up. Check TILEHALL_DATA and DATABASE_URL.")
        if loader.applied_migrations.keys() - loader.disk_migrations.keys():
            raise layout.BackupRefused("A newer Tilehall has used this database. Make the backup with that one.")
        tables = {
            label: write_table(archive, label, table)
            for label, table in layout.tables_at(loader, migrations).items()
            if label not in layout.left_out(migrations)
        }
        made_at = timezone.now().isoformat()
        manifest = {"format": layout.FORMAT, "made_at": made_at, "migrations": migrations, "tables": tables}
        archive.writestr(layout.MANIFEST, json.dumps(manifest))


def write_table(archive: ZipFile, label: str, table: layout.Table) -> dict[str, Any]:
    columns, count = layout.columns_of(table), 0
    holds_files = any(isinstance(field, models.BinaryField) for field in columns.values())
    rows = table._base_manager.order_by(table._meta.pk.attname).values_list(*columns)
    encode = json.JSONEncoder(default=spell, separators=(",", ":")).encode
    with archive.open(layout.member_for(label), "w", force_zip64=True) as member:
        for row in rows.iterator(chunk_size=1 if holds_files else 1000):
            member.write(f"{encode(row)}\n".encode())
            count += 1
    return {"columns": list(columns), "rows": count, "last_id": last_id(table)}
