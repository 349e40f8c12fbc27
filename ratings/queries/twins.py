"""Finding a game that was written down twice, as when a league's fixture is played at a club night."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from datetime import date
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import Game, Seat
from ratings.models import PeriodGame


def signature(day: date, players: Iterable[UUID], scores: Iterable[int]) -> Hashable:
    """What two copies of one game share: its date, players and scores, whoever started."""
    return frozenset((day, player, score) for player, score in zip(players, scores, strict=True))


def signatures(seats: QuerySet[Seat]) -> dict[int, Hashable]:
    """Each game's `signature`."""
    games: dict[int, set[Any]] = defaultdict(set)
    for game, *seat in seats.exclude(score=None).values_list("game", "game__played_on", "player", "score"):
        games[game].add(tuple(seat))
    return {game: frozenset(own) for game, own in games.items()}


def alike(games: QuerySet[Game], **conditions: Any) -> dict[int, int]:
    """By game: one of another kind of event with the same signature, whose seats meet the `conditions`."""
    seats = Seat.objects.filter(game__in=games.values("pk"))
    others = Seat.objects.filter(
        player__in=seats.values("player"), game__played_on__in=games.values("played_on"), **conditions
    )
    found = {own: game for game, own in signatures(others.exclude(game__host__in=games.values("host"))).items()}
    return {game: found[own] for game, own in signatures(seats).items() if own in found} if found else {}


def tied_to(games: QuerySet[Game]) -> dict[int, int]:
    """By game: the one that is stored as being the same, whichever of the two points at the other."""
    pointing = games.exclude(same_as=None).order_by().values_list("pk", "same_as")
    pointed_at = Game.objects.filter(same_as__in=games.values("pk")).order_by().values_list("same_as", "pk")
    return dict(pointing.union(pointed_at))


def rated_elsewhere(games: QuerySet[Game]) -> set[int]:
    """Those of an event's games that another kind of event has handed to the ratings."""
    tied = tied_to(games)
    rated = set(PeriodGame.objects.filter(game__in=tied.values()).values_list("game", flat=True))
    return {*alike(games, game__period_game__isnull=False), *(own for own, other in tied.items() if other in rated)}


def possible_twins(seats: QuerySet[Seat], day: date | None = None) -> QuerySet[Game]:
    """These seats' players' games in another kind of event, on `day` or else on each game's own date.

    A game that is tied to one of these seats' games is among them, whatever its date.
    """
    own = seats.filter(player=OuterRef("player")).exclude(game__host__in=["", OuterRef("game__host")])
    theirs = Seat.objects.filter(player__in=seats.values("player"), game__is_practice=False).exclude(game__host="")
    if day:
        theirs = theirs.filter(game__played_on=day)
    else:
        own = own.filter(game__played_on=OuterRef("game__played_on"))
    tied = tied_to(Game.objects.filter(pk__in=seats.values("game"))).values()
    return Game.objects.filter(Q(pk__in=theirs.filter(Exists(own)).values("game")) | Q(pk__in=tied))
