"""The order in which a transaction takes its locks, and the first of them.

Two transactions that keep to the order cannot wait for each other. On SQLite each transaction has the whole database
to itself, so none of this matters there.
"""

from collections.abc import Iterable
from enum import IntEnum
from uuid import UUID

from django.db import connection


class LockOrder(IntEnum):
    """A tournament is locked whole, because its divisions share tables and a version."""

    MEMBERS = 0
    TOURNAMENT = 1
    NIGHT = 2
    GAME = 3
    PLAYER = 4
    RATING_POOL = 5


def take_advisory_lock(function: str, club_id: UUID) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [int.from_bytes(club_id.bytes[:8], signed=True)])


def rely_on_members(club_id: UUID) -> None:
    """Until the transaction ends, nobody in the club is merged or erased. Every door does this first."""
    take_advisory_lock("pg_advisory_xact_lock_shared", club_id)


def lock_members(club_ids: Iterable[UUID]) -> None:
    """For a merge or an erasure: wait for every door in these clubs to close, and keep them closed."""
    for club_id in sorted(club_ids):
        take_advisory_lock("pg_advisory_xact_lock", club_id)
