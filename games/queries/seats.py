"""Questions about seats."""

from datetime import date
from typing import Any
from uuid import UUID

from django.db.models import Exists, Max, OuterRef, QuerySet

from clubs.models import Club
from games.models import Seat


def has_third_seat() -> Exists:
    """To filter seats.

    Not an outer join: PostgreSQL would expect one game from that, and plan to go through all of them.
    """
    return Exists(Seat.objects.filter(game=OuterRef("game"), position=2))


def last_games(club: Club) -> QuerySet[Any, tuple[UUID, date]]:
    """The day of each player's latest result."""
    played = Seat.objects.filter(game__club=club, game__is_practice=False, place__isnull=False).order_by()
    return played.values_list("player").annotate(Max("game__played_on"))
