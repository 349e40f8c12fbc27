"""The last id that each table gave out. An id is never used twice, or a deleted entrant's link would open another's."""

from django.db import connection

from tilehall.backups.layout import Table


def last_id(table: Table) -> int | None:
    if not (field := table._meta.auto_field):
        return None
    name = table._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [name])
        else:
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(query, [connection.ops.quote_name(name), field.column])
        last: int | None = cursor.fetchone()[0]
    return last


def set_last_id(table: Table, last: int | None) -> None:
    if not (last and (field := table._meta.auto_field)):
        return
    name = table._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [name, last])
        else:
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(query, [connection.ops.quote_name(name), field.column, last])
