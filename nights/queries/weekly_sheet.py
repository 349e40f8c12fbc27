"""A night's results, with the season's table and the honours as they stood at its end."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from clubs.privacy.masking import shown
from nights.models import Night, Season
from nights.queries.honours import (
    RECORDS,
    Contest,
    HonourRoll,
    RollLine,
    choices_of,
    holders_of,
    records_fallen,
    rolls_of,
)
from nights.queries.play import ClubPlay, play_of
from nights.queries.records import milestones
from nights.queries.seasons import SeasonRow, season_of, table_of
from nights.queries.tonight import NightResult, Present, games_of, people_of

MOST_FORMER_HOLDERS = 2
OF_ONE_NIGHT = {key: RECORDS[key] for key in ("high_game", "high_loss", "high_word", "bingos")}


class SheetRow(NamedTuple):
    season: SeasonRow
    tonight: Present | None


@dataclass(frozen=True, slots=True)
class WeeklySheet:
    night: Night
    season: Season
    note: str
    games: list[NightResult]
    people: list[Present]  # Best first.
    rows: list[SheetRow]  # In the order of the season's table.
    honours: list[HonourRoll]
    bests: list[str]  # Of the night alone, less those that are in the news.
    news: list[str]  # Records, milestones and newcomers.

    @property
    def has_unplaced(self) -> bool:
        return any(row.season.rank is None for row in self.rows)

    @property
    def paragraph(self) -> list[str]:
        """The night's own bests say that they are, or they would be read as further records."""
        bests = [_("This night's best. %(bests)s.") % {"bests": ". ".join(self.bests)}] if self.bests else []
        return [*self.news, *bests]

    @property
    def counts(self) -> str:
        return _("Players: %(players)d. Games: %(games)d.") % {"players": len(self.people), "games": len(self.games)}


def told(lines: list[RollLine]) -> str:
    """Of those who are level, as "QUARTZ 96 (Ada, Ben)"."""
    by_word: dict[str, list[str]] = defaultdict(list)
    for player, word in holders_of(lines):
        by_word[word].append(str(player))
    return ", ".join(f"{word} {lines[0].written} ({', '.join(names)})".strip() for word, names in by_word.items())


def news_of(
    night: Night, fallen: list[tuple[HonourRoll, HonourRoll]], people: list[Present], play: ClubPlay
) -> Iterator[str]:
    for new, old in fallen:
        shared = _("%(figure)s, which several had reached") % {"figure": old.lines[0].written}
        stood = told(old.leaders) if len(holders_of(old.leaders)) <= MOST_FORMER_HOLDERS else shared
        facts = {"title": new.title, "new": told(new.leaders), "old": stood}
        yield _("A club record fell. %(title)s: %(new)s beats %(old)s.") % facts
    passed = milestones(night.club, Night.objects.filter(pk=night.pk))
    for came in (person.attendance for person in people):
        if wins := passed.get(came.player_id):
            yield _("%(name)s reached win number %(wins)d.") % {"name": came, "wins": wins}
    # Someone who was taken for new may have been merged with a regular, or be in a book that was imported since.
    regulars = {visit.player for visit in play.visits if visit.day < night.played_on}
    marked = [person.attendance for person in people if person.attendance.is_newcomer]
    if newcomers := [str(came) for came in marked if came.player not in regulars]:
        yield _("Welcome to %(names)s.") % {"names": ", ".join(newcomers)}


def weekly_sheet(night: Night) -> WeeklySheet:
    day, season, choices = night.played_on, season_of(night), choices_of(night.club)
    play = play_of(night.club, date.min, day, with_tournaments=choices.counts_tournaments)
    so_far, games = play.between(season.starts_on, day), [game for game in games_of(night) if game.has_result]
    people = people_of(night, games)
    present = {person.attendance.player_id: person for person in people}
    tonight = Contest(play.between(day, day).at_nights(), choices.mark)
    fallen = records_fallen(play, day, choices)
    is_record = {new.key for new, _old in fallen}
    return WeeklySheet(
        night=night,
        season=season,
        note=shown(night, "note"),
        games=games,
        people=people,
        rows=[SheetRow(row, present.get(row.player.pk)) for row in table_of(so_far, season.minimum_games)],
        honours=rolls_of(Contest(so_far, choices.mark, season.minimum_games), choices),
        bests=[
            f"{roll.title}: {told(roll.leaders)}"
            for roll in rolls_of(tonight, choices, OF_ONE_NIGHT)
            if roll.key not in is_record
        ],
        news=list(news_of(night, fallen, people, play)),
    )
