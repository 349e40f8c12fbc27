"""Telling games for two from the others."""

from django.db.models import Exists, OuterRef, Q

from games.models import Seat


def has_third_seat(game: str, *narrowing: Q) -> Exists:
    """`game` is the outer query's path to the game.

    Not an outer join: PostgreSQL would expect one game from that, and plan to go through all of them.
    """
    return Exists(Seat.objects.filter(*narrowing, game=OuterRef(game), position=2))
