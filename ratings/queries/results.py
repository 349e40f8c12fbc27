"""Stored games as the rating systems take them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import Any

from django.db.models import F, QuerySet

from games.models import Result, Seat
from ratings.systems.interface import RatedGame


def conceded_among(ids: QuerySet[Any]) -> set[int]:
    standing = Result.objects.filter(game__in=ids, revision=F("game__revision"))
    return set(standing.filter(ending__in=(Result.Ending.RESIGNED, Result.Ending.TIME)).values_list("game", flat=True))


def read_games(listed: Iterable[tuple[int, Hashable, int]], ids: QuerySet[Any]) -> dict[Any, list[RatedGame]]:
    """Each division's settled games for two, in order of id. A division with none is left out.

    `listed` has each game's id, division and round, and `ids` is a query for the same ids.
    """
    settled = Seat.objects.filter(game__in=ids, game__is_provisional=False, place__isnull=False).order_by()
    seats: dict[int, list[Any]] = defaultdict(list)
    for game, *seat in settled.values_list("game", "position", "game__first_seat", "player", "score", "place"):
        seats[game].append(seat)
    conceded, divisions = conceded_among(ids), defaultdict(list)
    for game, division, round_ in sorted(listed):
        if len(seats[game]) != 2:
            continue
        in_turn = sorted(seats[game], key=lambda seat: seat[0] != seat[1])
        (first, score1, place1), (second, score2, place2) = (seat[2:] for seat in in_turn)
        if first != second:  # Merging two players can leave one on both sides.
            if None in (score1, score2):
                score1 = score2 = 0
            result = ((place1 < place2) + (place1 <= place2)) / 2
            divisions[division].append(
                RatedGame(first.hex, second.hex, score1, score2, result, round_, game, game in conceded)
            )
    return dict(sorted(divisions.items()))
