"""Finding a game that was written down twice, as when a league's fixture is played at a club night."""

from collections import defaultdict
from collections.abc import Hashable
from datetime import date
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from games.models import Game, Seat


def signatures(seats: QuerySet[Seat]) -> dict[int, Hashable]:
    """By game: its date, players and scores, whoever started."""
    games: dict[int, set[Any]] = defaultdict(set)
    for game, *seat in seats.exclude(score=None).values_list("game", "game__played_on", "player", "score"):
        games[game].add(tuple(seat))
    return {game: frozenset(own) for game, own in games.items()}


def rated_elsewhere(games: QuerySet[Game]) -> set[int]:
    """Those of an event's games that another kind of event has handed to the ratings already."""
    seats = Seat.objects.filter(game__in=games.values("pk"))
    others = Seat.objects.filter(
        player__in=seats.values("player"),
        game__played_on__in=games.values("played_on"),
        game__period_game__isnull=False,
    )
    rated = set(signatures(others.exclude(game__host__in=games.values("host"))).values())
    return {game for game, signature in signatures(seats).items() if signature in rated} if rated else set()


def possible_twins(seats: QuerySet[Seat], day: date | None = None) -> QuerySet[Game]:
    """These seats' players' games in another kind of event, on `day` or else on each game's own date."""
    own = seats.filter(player=OuterRef("player")).exclude(game__host__in=["", OuterRef("game__host")])
    theirs = Seat.objects.filter(player__in=seats.values("player"), game__is_practice=False).exclude(game__host="")
    if day:
        theirs = theirs.filter(game__played_on=day)
    else:
        own = own.filter(game__played_on=OuterRef("game__played_on"))
    return Game.objects.filter(pk__in=theirs.filter(Exists(own)).values("game"))
