"""Telling games for two from the others."""

from django.db.models import Exists, OuterRef

from games.models import Seat


def has_third_seat() -> Exists:
    """To filter seats.

    Not an outer join: PostgreSQL would expect one game from that, and plan to go through all of them.
    """
    return Exists(Seat.objects.filter(game=OuterRef("game"), position=2))
