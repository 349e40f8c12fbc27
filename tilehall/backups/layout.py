"""What a backup holds."""

import json
import zlib
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.core.exceptions import ValidationError
from django.db import models
from django.db.migrations.loader import MigrationLoader

FORMAT = 1
MANIFEST = "tilehall.json"
# These mean something only to the running site, and a session would let the file's reader sign in.
LEFT_OUT = {"sessions.session", "jobs.heartbeat", "web.submission"}
# Backups of an earlier schema hold no letters, so that the Tilehall of their day can restore them.
LETTERS_SINCE = ("clubs", "0010_letters_once")
# What zipfile, json and the fields raise on bytes that are not what was written.
DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, LookupError, TypeError, ValueError, ValidationError)

Table = type[models.Model]
Migration = tuple[str, str]


class BackupRefused(Exception):
    """Why a backup cannot be made or restored, worded for whoever runs the site."""


def member_for(label: str) -> str:
    return f"tables/{label}.jsonl"


def folder_in(archive: ZipFile) -> str:
    """What the members' names begin with. A backup that was unpacked and zipped again lies in a folder."""
    folders = [name.removesuffix(MANIFEST) for name in archive.namelist() if name.split("/")[-1] == MANIFEST]
    if len(folders) > 1:
        raise BadZipFile("it holds more than one backup")
    return folders[0] if folders else ""


def manifest_in(archive: ZipFile) -> Any:
    return json.loads(archive.read(folder_in(archive) + MANIFEST))


def table_in(archive: ZipFile, label: str) -> str:
    return folder_in(archive) + member_for(label)


def applied_migrations(loader: MigrationLoader) -> list[Migration]:
    return sorted(key for key in loader.graph.nodes if key in loader.applied_migrations)


def tables_at(loader: MigrationLoader, migrations: list[Migration]) -> dict[str, Table]:
    """The models as they stood after those migrations, which need not be as they are today."""
    state = loader.graph.make_state(nodes=migrations, real_apps=loader.unmigrated_apps)
    tables = state.apps.get_models(include_auto_created=True)
    return {table._meta.label_lower: table for table in tables if table._meta.managed and not table._meta.proxy}


def left_out(migrations: list[Migration]) -> set[str]:
    return LEFT_OUT if LETTERS_SINCE in migrations else LEFT_OUT | {"clubs.letter"}


def columns_of(table: Table) -> dict[str, "models.Field[Any, Any]"]:
    return {field.attname: field for field in table._meta.local_fields if field.concrete and not field.generated}
