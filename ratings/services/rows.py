"""Writing and sweeping a replay's rows, in transactions so short that nobody entering a result waits."""

import json
from collections.abc import Sequence
from datetime import date
from typing import Any

from django.db import connection, transaction
from django.db.models import Model, QuerySet

from ratings.systems.interface import State

ROWS_IN_A_WRITE = 2500
WIDEST_DEVIATION = 9999
RATING = ("replay", "pool_id", "player_id", "last_change", "last_played", "games", "rating", "deviation", "exact")
CHANGE = ("replay", "period_id", "player_id", "played_on", "before", "games", "after", "deviation", "exact")


def figures(state: State) -> tuple[int, int, str]:
    return round(state.rating), min(round(state.deviation), WIDEST_DEVIATION), json.dumps(state)


def rating_row(replay: int, pool: int, player: str, state: State, last_change: int | None = None) -> tuple[Any, ...]:
    last_played = date.fromordinal(int(state.day)).isoformat() if state.day else None
    return replay, pool, player, last_change, last_played, state.games, *figures(state)


def insert(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """As `bulk_create`, without the model instances that would take most of a replay's time."""
    into = f"{model._meta.db_table} ({', '.join(map(connection.ops.quote_name, columns))})"
    for start in range(0, len(rows), ROWS_IN_A_WRITE):
        batch = rows[start : start + ROWS_IN_A_WRITE]
        with transaction.atomic(), connection.cursor() as cursor, connection.wrap_database_errors:
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {into} FROM STDIN") as copy:
                    for row in batch:
                        copy.write_row(row)
            else:
                cursor.executemany(f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(columns))})", batch)


def sweep(rows: QuerySet[Any]) -> None:
    doomed = sorted(rows.order_by().values_list("pk", flat=True))
    for start in range(0, len(doomed), ROWS_IN_A_WRITE):
        batch = doomed[start : start + ROWS_IN_A_WRITE]
        rows.filter(pk__range=(batch[0], batch[-1])).delete()
