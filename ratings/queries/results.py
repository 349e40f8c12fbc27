"""Stored games as the rating systems take them.

Games and seats are read apart and matched here, which is much cheaper than joining them in the database.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce, Least

from games.models import Game as StoredGame
from games.models import Result, Seat
from games.services.games import MOST_SEATS
from ratings.queries.bulk import Numbers, numbers_by
from ratings.systems.columns import Facts, GameColumns
from ratings.systems.woogles import Woogles

NO_SCORE, NO_PLACE = -(1 << 16), 0  # Lower than any real one.


class Seating(NamedTuple):
    """Each array has a column for each game, and a row each for its first seat, its second, and any other."""

    players: list[str]
    seated: Numbers  # Indexes into `players`.
    scores: Numbers
    places: Numbers


def list_games(games: QuerySet[Any], division: Sequence[str], round_: Any) -> dict[Any, Numbers]:
    """By division, a row of id and round for each game. The rows may be of any model whose key is a game."""
    return numbers_by(games, division, "pk", (round_, 16))


def covering(column: str, pks: Numbers, ids: QuerySet[Any]) -> Q:
    """These games, and perhaps a few others. A range that they nearly fill, as imported ones do, saves a join."""
    lowest, highest = int(pks.min()), int(pks.max())
    in_range = Q(**{f"{column}__range": (lowest, highest)})
    return in_range if highest - lowest < 1.25 * len(pks) else in_range & Q(**{f"{column}__in": ids})


def read_seating(seats: QuerySet[Seat], pks: Numbers) -> Seating:
    columns = (
        (Least("position", 2), 2),
        (Coalesce(F("score") - NO_SCORE, 0), 17),
        (Least(Coalesce("place", NO_PLACE), MOST_SEATS), 3),
    )
    by_player = numbers_by(seats, ["player"], "game_id", *columns)
    figures = np.zeros((3, 3, len(pks)), np.int64)
    if by_player:
        game, position, score, place = np.concatenate(list(by_player.values())).T
        player = np.repeat(np.arange(len(by_player)), list(map(len, by_player.values())))
        order = pks.argsort()
        column = order[np.searchsorted(pks[order], game)]
        listed = pks[column] == game
        cells = (position * len(pks) + column)[listed]
        for table, values in zip(figures, (player, score + NO_SCORE, place), strict=True):
            table.put(cells, values[listed])
    return Seating([player.hex for (player,) in by_player], *figures)


def conceded_among(games: QuerySet[StoredGame]) -> list[int]:
    standing = Result.objects.filter(game__in=games, revision=F("game__revision"))
    return list(standing.filter(ending__in=(Result.Ending.RESIGNED, Result.Ending.TIME)).values_list("game", flat=True))


def read_games(listed: Mapping[Any, Numbers], ids: QuerySet[Any], system: str) -> dict[Any, GameColumns]:
    """Each division's settled games for two, in order of id. A division with none is left out.

    `listed` comes from `list_games`, and `ids` is a query for the same ids.
    """
    if not listed:
        return {}
    tables = {division: table[table[:, 0].argsort()] for division, table in sorted(listed.items())}
    pks, rounds = np.concatenate(list(tables.values())).T
    games = StoredGame.objects.filter(covering("id", pks, ids))
    seating = read_seating(Seat.objects.filter(covering("game__id", pks, ids)), pks)
    unusual = numbers_by(games.filter(Q(is_provisional=True) | Q(first_seat__gt=0)), ["is_provisional"], "id")
    is_provisional, second_started = (np.isin(pks, unusual.get((flag,), [])) for flag in (True, False))
    is_conceded = np.isin(pks, conceded_among(games) if system == Woogles.name else [])  # The only one that asks.

    seated, scores, places = (np.where(second_started, rows[1::-1], rows[:2]) for rows in seating[1:])
    scores[:, (scores == NO_SCORE).any(axis=0)] = 0
    is_rated = ~is_provisional & (places != NO_PLACE).all(axis=0) & (seating.places[2] == NO_PLACE)
    is_rated &= seated[0] != seated[1]  # Merging two players can leave one on both sides.
    facts = Facts(scores[0], scores[1], (np.sign(places[1] - places[0]) + 1) / 2, rounds, pks, is_conceded)

    found, start = {}, 0
    for division, table in tables.items():
        own = start + np.flatnonzero(is_rated[start : start + len(table)])
        start += len(table)
        if len(own):
            own_facts = Facts._make(column[own] for column in facts)
            found[division] = GameColumns.among(seating.players, seated[:, own], own_facts)
    return found
