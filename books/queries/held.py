"""The games that a club has, in the form in which a book's are set against them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from django.db.models import Q, QuerySet

from clubs.models import Club
from games.models import Game, Result, Seat
from games.queries.seats import has_third_seat
from tournaments.models import Import

SOURCE = "pairing__round__division__tournament__source__batch"
Scores = tuple[int, int]


@dataclass(frozen=True, slots=True, eq=False)
class HeldGame:
    pk: int
    day: date
    is_at_a_night: bool
    # The rest are by seat.
    players: tuple[str, str]
    scores: Scores | None  # As they stand.
    versions: set[Scores]  # With those that were corrected or dropped since, which a book may still have.
    seats: tuple[int, int]
    has_highlights: tuple[bool, bool]


def games_in(club: Club) -> QuerySet[Game]:
    """Less those of an import that is not stored yet, or has been undone."""
    unstored = club.imports.exclude(stage=Import.Stage.DONE).values("pk")
    going = club.games.filter(Q(imported__batch__in=unstored) | Q(**{f"{SOURCE}__in": unstored}))
    return club.games.filter(is_practice=False).exclude(pk__in=going.values("pk"))


def versions_in(history: list[Scores | None], *, is_dropped: bool) -> set[Scores]:
    """Less those that were taken back again, as by an undo: the club has not ruled against them."""
    if not is_dropped:
        history = history[: history.index(history[-1]) + 1] if history[-1] else []
    return {scores for scores in history if scores}


def held_games(club: Club, first: date, last: date) -> list[HeldGame]:
    """Those of its nights come first, so that they are preferred to a league's copies."""
    games = games_in(club).filter(played_on__range=(first, last))
    history = defaultdict(list)
    for game, scores in Result.objects.filter(game__in=games.filter(revision__gt=1)).values_list("game", "scores"):
        history[game].append(None if None in scores else tuple(scores))
    seats = Seat.objects.filter(~has_third_seat(), game__in=games).order_by("game", "position")
    of_game = ("game", "game__played_on", "game__night_game")
    held = []
    for (pk, day, night), rows in groupby(
        seats.values_list(*of_game, "player", "score", "pk", "highlights"), lambda row: row[:3]
    ):
        players, scores, ids, noted = zip(*(row[3:] for row in rows), strict=True)
        standing = None if None in scores else scores
        every = versions_in(history[pk] or [standing], is_dropped=not (standing or night))
        sides = ((str(players[0]), str(players[1])), standing, every, ids, (bool(noted[0]), bool(noted[1])))
        held.append(HeldGame(pk, day, bool(night), *sides))
    return sorted(held, key=lambda game: not game.is_at_a_night)


def stamps_of(games: QuerySet[Game]) -> dict[date, set[tuple[int, int]]]:
    """By day, what changes if a game is added or gets another result."""
    stamps = defaultdict(set)
    for day, pk, revision in games.values_list("played_on", "pk", "revision"):
        stamps[day].add((pk, revision))
    return stamps
