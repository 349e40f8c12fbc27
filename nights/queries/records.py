"""The best games among any seats, and a player's milestones."""

from datetime import date
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Player
from games.models import Seat
from games.queries.seats import has_third_seat
from nights.models import Night

MILESTONES = (25, 50, 100, 250, 500, 1000, 2500)
MOST_TIED = 20
MEASURES = (
    (_("High game"), "score", Q()),
    (_("High loss"), "score", Q(place=2)),
    (_("Best word"), "highlights__best_word_score", Q()),
    (_("Most bingos in a game"), "highlights__bingos", Q(highlights__bingos__gt=0)),
)


class Holder(NamedTuple):
    player: Player
    word: str
    played_on: date


class ClubRecord(NamedTuple):
    title: Any
    figure: int
    holders: list[Holder]  # The earliest first.


def in_games_for_two() -> QuerySet[Seat]:
    """The seats of finished public games."""
    return Seat.objects.filter(~has_third_seat(), game__is_public=True, game__edition="", place__isnull=False)


def seats_of(club: Club) -> QuerySet[Seat]:
    return in_games_for_two().filter(game__club=club)


def best_of(seats: QuerySet[Seat]) -> list[ClubRecord]:
    records = []
    for title, measure, condition in MEASURES:
        measured = (
            seats.filter(condition).annotate(figure=F(measure), word=F("highlights__best_word")).exclude(figure=None)
        )
        top = list(measured.select_related("player", "game").order_by("-figure", "game__played_on", "pk")[:MOST_TIED])
        holders: dict[tuple[Player, str], date] = {}
        for seat in (record for record in top if record.figure == top[0].figure):
            holders.setdefault((seat.player, seat.word if "word" in measure else ""), seat.game.played_on)
        if top:
            records.append(ClubRecord(title, top[0].figure, [Holder(*who, day) for who, day in holders.items()]))
    return records


def milestones(club: Club, nights: QuerySet[Night]) -> dict[UUID, int]:
    """Who passed a round number of club-night wins during those nights."""
    last = nights.first()
    lost = Seat.objects.filter(game=OuterRef("game"), place=2)
    wins = seats_of(club).filter(Exists(lost), place=1, game__night_game__isnull=False)
    counted = wins.filter(game__played_on__lte=last.played_on if last else club.today()).order_by().values("player")
    totals = counted.annotate(total=Count("pk"), lately=Count("pk", filter=Q(game__night_game__night__in=nights)))
    return {
        row["player"]: mark
        for row in totals
        for mark in MILESTONES
        if row["total"] - row["lately"] < mark <= row["total"]
    }
