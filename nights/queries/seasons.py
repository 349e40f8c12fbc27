"""A club's seasons, and the table of each."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Min, QuerySet
from django.utils.translation import gettext as _

from clubs.models import Club, Player
from nights.models import Attendance, Night, Season
from nights.queries.honours import Contest, HonourRoll, bingos_by_player, choices_of, rolls_of
from nights.queries.play import ClubPlay, play_of
from nights.queries.records import milestones, seats_of
from text.figures import shared_places


def calendar_year(club: Club, year: int) -> Season:
    return Season(club=club, name=str(year), starts_on=date(year, 1, 1), ends_on=date(year, 12, 31))


def all_time(club: Club) -> Season:
    return Season(club=club, name=_("All time"), starts_on=date.min, ends_on=date.max)


def season_of(night: Night) -> Season:
    """Of several that have the night, the one that began last."""
    day = night.played_on
    return night.club.seasons.filter(starts_on__lte=day, ends_on__gte=day).first() or calendar_year(
        night.club, day.year
    )


def seasons_of(club: Club) -> list[Season]:
    """The latest first: those named, and a calendar year for nights that are in none of them."""
    named = list(club.seasons.all())
    days = set(club.nights.values_list("played_on", flat=True))
    if choices_of(club).counts_tournaments:
        days.update(seats_of(club).order_by().values_list("game__played_on", flat=True).distinct())
    years = {day.year for day in days if not any(season.starts_on <= day <= season.ends_on for season in named)}
    plain = [calendar_year(club, year) for year in years]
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


def table_of(play: ClubPlay, minimum_games: int) -> list[SeasonRow]:
    """By win rate, then average margin; those short of the minimum number of games follow, unplaced."""
    play = play.at_nights()
    came, bingos = Counter(visit.player for visit in play.visits), bingos_by_player(play)
    rows = {player: SeasonRow(player, nights, bingos=bingos[player]) for player, nights in came.items()}
    for side in play.sides:
        row = rows[side.player]
        row.games += 1
        row.half_wins += side.half_wins
        row.points += side.score
        row.spread += side.score - side.against
    needed = max(minimum_games, 1)
    table = sorted(rows.values(), key=lambda row: (row.games < needed, -row.win_rate, -row.margin, row.player.sort_key))
    for row, place in zip(table, shared_places((row.win_rate, row.margin) for row in table), strict=True):
        row.rank = place if row.games >= needed else None
    return table


def season_table(season: Season) -> list[SeasonRow]:
    return table_of(play_of(season.club, season.starts_on, season.ends_on), season.minimum_games)


def table_and_honours(season: Season) -> tuple[list[SeasonRow], list[HonourRoll]]:
    choices = choices_of(season.club)
    play = play_of(season.club, season.starts_on, season.ends_on, with_tournaments=choices.counts_tournaments)
    return table_of(play, season.minimum_games), rolls_of(Contest(play, choices.mark, season.minimum_games), choices)


def season_page(season: Season) -> dict[str, Any]:
    table, honours = table_and_honours(season)
    came = Attendance.objects.filter(night__club=season.club).order_by()
    first_came = came.filter(player__in=came.filter(is_newcomer=True).values("player")).values_list("player")
    new = {player for player, day in first_came.annotate(Min("night__played_on")) if day >= season.starts_on}
    newcomers = [row for row in table if row.rank and row.player.pk in new]
    page = {"season": season, "table": table, "honours": honours, "nights": nights_in(season)}
    if season.starts_on == date.min:
        return page | {"is_all_time": True}
    passed = milestones(season.club, nights_in(season))
    return page | {
        "best_newcomers": [row.player for row in newcomers if row.rank == newcomers[0].rank],
        "milestones": [(row.player, passed[row.player.pk]) for row in table if row.player.pk in passed],
    }
