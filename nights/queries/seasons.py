"""The season's table."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import Any

from django.db.models import Min, QuerySet

from clubs.models import Club, Player
from nights.models import Attendance, Night, Season
from nights.queries.records import best_of, milestones, seats_of
from ratings.models import RatingChange
from text.figures import shared_places


def seasons_of(club: Club) -> list[Season]:
    """The latest first: those named, and a calendar year for nights that are in none of them."""
    named = list(club.seasons.all())
    days = club.nights.values_list("played_on", flat=True)
    years = {day.year for day in days if not any(season.starts_on <= day <= season.ends_on for season in named)}
    plain = [
        Season(club=club, name=str(year), starts_on=date(year, 1, 1), ends_on=date(year, 12, 31)) for year in years
    ]
    return sorted(
        [*named, *plain], key=lambda season: (season.starts_on <= club.today(), season.starts_on), reverse=True
    )


def nights_in(season: Season) -> QuerySet[Night]:
    return season.club.nights.filter(played_on__range=(season.starts_on, season.ends_on))


@dataclass(slots=True)
class SeasonRow:
    player: Player
    nights: int
    games: int = 0
    half_wins: int = 0
    points: int = 0
    spread: int = 0
    bingos: int = 0
    rating_gain: int = 0
    rank: int | None = None  # None below the minimum number of games.

    @property
    def win_rate(self) -> float:
        return 50 * self.half_wins / (self.games or 1)

    @property
    def average(self) -> float:
        return self.points / (self.games or 1)

    @property
    def margin(self) -> float:
        return self.spread / (self.games or 1)


def season_table(season: Season) -> list[SeasonRow]:
    """By win rate, then average margin; those short of the minimum number of games follow, unplaced."""
    nights = nights_in(season)
    came = Counter(Attendance.objects.filter(night__in=nights).values_list("player", flat=True))
    rows = {player.pk: SeasonRow(player, came[player.pk]) for player in Player.objects.filter(pk__in=came)}
    seats = seats_of(season.club).filter(game__night_game__night__in=nights).order_by("game_id")
    for _game, pair in groupby(
        seats.values_list("game", "player", "score", "place", "highlights__bingos"), lambda seat: seat[0]
    ):
        sides = list(pair)
        for (_, player, score, place, bingos), (_, _, against, their_place, _) in (sides, sides[::-1]):
            row = rows[player]
            row.games += 1
            row.half_wins += 1 + (their_place or 0) - (place or 0)
            row.points += score or 0
            row.spread += (score or 0) - (against or 0)
            row.bingos += bingos or 0
    for change in RatingChange.objects.filter(period__subject__in=[night.subject for night in nights]):
        if change.player_id in rows:
            rows[change.player_id].rating_gain += change.change or 0
    needed = max(season.minimum_games, 1)
    table = sorted(rows.values(), key=lambda row: (row.games < needed, -row.win_rate, -row.margin, row.player.sort_key))
    for row, place in zip(table, shared_places((row.win_rate, row.margin) for row in table), strict=True):
        row.rank = place if row.games >= needed else None
    return table


def season_page(season: Season) -> dict[str, Any]:
    table, club = season_table(season), season.club
    placed = [row for row in table if row.rank]
    first_came = Attendance.objects.filter(night__club=club, is_newcomer=True).order_by().values_list("player")
    new = {player for player, day in first_came.annotate(Min("night__played_on")) if day >= season.starts_on}
    return {
        "season": season,
        "table": table,
        "nights": nights_in(season),
        "most_improved": max(
            (row for row in placed if row.rating_gain > 0), key=lambda row: row.rating_gain, default=None
        ),
        "best_newcomer": next((row for row in placed if row.player.pk in new), None),
        "best_attendance": max(table, key=lambda row: row.nights, default=None),
        "milestones": list(milestones(club, nights_in(season))),
        "records": best_of(seats_of(club)),
    }
