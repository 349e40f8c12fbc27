"""What was played in a span of days, read once for a table and all the honours."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F, Q
from django.db.models.functions import Coalesce

from clubs.models import Club, Player
from games.queries.rules import rules_named, usual_rules
from nights.models import Attendance
from nights.queries.records import seats_of
from ratings.models import RatingChange
from ratings.queries.twins import signature

HIGHLIGHTS = ("bingos", "best_word", "best_word_score")


class PlayedSide(NamedTuple):
    """One player's part in one game."""

    day: date
    player: Player
    is_at_a_night: bool
    score: int
    against: int
    half_wins: int
    bingos: int | None
    best_word: str
    best_word_score: int | None


class Visit(NamedTuple):
    """One player's night, with what their card gave for the whole of it."""

    day: date
    player: Player
    bingos: int | None
    best_word: str
    best_word_score: int | None


class Gain(NamedTuple):
    """Of rating, in one event."""

    day: date
    player: Player
    is_at_a_night: bool
    points: int


@dataclass(frozen=True, slots=True)
class ClubPlay:
    sides: list[PlayedSide]  # In order of play.
    visits: list[Visit]
    gains: list[Gain]

    def between(self, first: date, last: date) -> "ClubPlay":
        return ClubPlay(
            [side for side in self.sides if first <= side.day <= last],
            [visit for visit in self.visits if first <= visit.day <= last],
            [gain for gain in self.gains if first <= gain.day <= last],
        )

    def at_nights(self) -> "ClubPlay":
        sides, gains = (
            [one for one in self.sides if one.is_at_a_night],
            [one for one in self.gains if one.is_at_a_night],
        )
        return replace(self, sides=sides, gains=gains)


def each_game_once(seats: list[Any]) -> Iterator[list[Any]]:
    """A night's game may be a league's or a tournament's too. The night's copy is the one that counts."""
    games = [list(pair) for _game, pair in groupby(seats, lambda seat: seat.game)]

    def content(pair: list[Any]) -> object:
        return signature(pair[0].day, [seat.player for seat in pair], [seat.score for seat in pair])

    of_nights = [pair for pair in games if pair[0].night] if any(not seat.night for seat in seats) else []
    contents, ids = set(map(content, of_nights)), {pk for pair in of_nights for pk in (pair[0].game, pair[0].same_as)}
    for pair in games:
        own = pair[0]
        if own.night or not (content(pair) in contents or own.game in ids or (own.same_as and own.same_as in ids)):
            yield pair


def play_of(club: Club, first: date, last: date, *, with_tournaments: bool = False) -> ClubPlay:
    """The public games of two that have a result. It makes the same few queries for any span."""
    counted = Q(game__is_practice=False, game__is_provisional=False, game__played_on__range=(first, last))
    seats = seats_of(club).filter(counted if with_tournaments else counted & Q(game__night_game__isnull=False))
    seats = seats.annotate(
        day=F("game__played_on"),
        night=F("game__night_game"),
        same_as=F("game__same_as"),
        **{name: F(f"highlights__{name}") for name in HIGHLIGHTS},
    )
    columns = ("game", "day", "night", "same_as", "player", "score", "place", *HIGHLIGHTS)
    in_order = seats.order_by("day", Coalesce("game__night_game__position", 0), "game", "position")
    rows = list(in_order.values_list(*columns, named=True))
    came = Attendance.objects.filter(night__club=club, night__played_on__range=(first, last))
    visits = list(came.order_by("night__played_on", "pk").values_list("night__played_on", "player", *HIGHLIGHTS))
    players: dict[UUID, Player] = Player.objects.in_bulk({row.player for row in rows} | {row[1] for row in visits})
    capitals = rules_named(usual_rules(club), club).tile_set.upper
    sides = [
        PlayedSide(
            *(own.day, players[own.player], bool(own.night), own.score or 0, other.score or 0),
            *(1 + other.place - own.place, own.bingos, capitals(own.best_word or ""), own.best_word_score),
        )
        for pair in each_game_once(rows)
        for own, other in (pair, pair[::-1])
    ]
    changes = RatingChange.objects.filter(period__club=club, played_on__range=(first, last), games__gt=0)
    changes = changes.exclude(before=None).exclude(period__url="")  # A private event has no address.
    gains = [
        Gain(day, players[player], is_night, points)
        for day, player, subject, points in changes.values_list(
            "played_on", "player", "period__subject", F("after") - F("before")
        )
        if player in players and ((is_night := subject.startswith("night:")) or with_tournaments)
    ]
    cards = [Visit(day, players[pk], bingos, capitals(word), points) for day, pk, bingos, word, points in visits]
    return ClubPlay(sides, cards, gains)
