"""A league's tables and fixtures, and who goes up and down."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from clubs.models import Player
from games.models import Result
from series.models import League
from tournaments.models import Division, Entrant, Round, Unplayed
from tournaments.repairs.fixtures import OUTCOMES, NotPlayed
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.queries.sheets import Table
from tournaments.snapshot import Snapshot
from tournaments.standings.places import Standing, standings, team_standings
from tournaments.standings.scorecards import cards_of
from tournaments.standings.teams import team_names


@dataclass(slots=True)
class LeagueRow:
    """A player or a team."""

    key: str
    name: str
    entrants: list[Entrant]  # Those who have not withdrawn.
    rank: int
    half_wins: int
    half_losses: int
    spread: int
    player: UUID | None = None
    full_name: str = ""  # For the club's staff.
    is_replaced: bool = False  # A stand-in has their place, so it is not free.
    stands_in_for: str = ""
    taken_over: tuple[int, int] = (0, 0)  # The half wins and spread of those whom a stand-in has replaced.
    goes_to: Division | None = None  # Next season. None for whoever has withdrawn.
    step: int = 0  # 1 is up, and -1 is down.
    is_level: bool = False  # With someone on the other side of the line, so the director should decide.

    @property
    def merit(self) -> tuple[int, int]:
        """For going up and down. A stand-in has had fewer games, so the whole season of their place counts."""
        return self.half_wins + self.taken_over[0], self.spread + self.taken_over[1]


@dataclass(slots=True)
class LeagueDivision:
    division: Division
    rows: list[LeagueRow]
    players: list[LeagueRow]  # In a league of teams.
    fixtures: list["Fixture"] = field(default_factory=list)

    @property
    def to_play(self) -> list["Fixture"]:
        return [fixture for fixture in self.fixtures if fixture.table.is_awaited]

    @property
    def settled(self) -> list["Fixture"]:
        """The latest first, and then those that were not played."""
        settled = (fixture for fixture in self.fixtures if not fixture.table.is_awaited)
        return sorted(settled, key=lambda fixture: fixture.table.pairing.played_on or date.min, reverse=True)


class Fixture(NamedTuple):
    table: Table
    outcome: str  # One of `NotPlayed`, if it was settled without being played.
    counts: bool

    @property
    def told(self) -> str:
        """How a fixture that was not played ended."""
        first, second = self.table.sides
        return {
            NotPlayed.FIRST_FORFEITS.value: _("%(name)s forfeited") % {"name": first.entrant},
            NotPlayed.SECOND_FORFEITS.value: _("%(name)s forfeited") % {"name": second.entrant},
            NotPlayed.BOTH_LOSE.value: _("not played, both lose"),
            NotPlayed.DRAWN.value: str(Unplayed.Kind.DRAWN.label),
        }.get(self.outcome if self.counts else "", str(Unplayed.Kind.VOID.label))


def fixtures_in(floor: Floor, round_: Round) -> Iterator[Fixture]:
    kinds = {outcome.entrant_id: outcome.kind for outcome in floor.unplayed[round_.pk]}
    by_kinds: dict[object, str] = {pair: outcome for outcome, pair in OUTCOMES.items()}
    for table in floor.tables(floor.games_in(round_)):
        outcome = by_kinds.get(tuple(kinds.get(side.entrant.pk) for side in table.sides), "")
        is_struck_out = any(side.entrant.is_struck_out for side in table.sides)
        yield Fixture(table, outcome, outcome != NotPlayed.VOID and not is_struck_out)


def player_rows(placed: list[Standing]) -> list[LeagueRow]:
    rows: dict[int, LeagueRow] = {}
    for standing in sorted(placed, key=lambda standing: standing.entrant.pk):  # A leaver comes before their stand-in.
        entrant = standing.entrant
        figures = (standing.rank, standing.half_wins, standing.half_losses, standing.spread)
        playing = [] if entrant.is_withdrawn else [entrant]
        row = rows[entrant.pk] = LeagueRow(str(entrant.pk), str(entrant), playing, *figures, entrant.player_id)
        row.full_name = entrant.full_name
        if leaver := rows.get(entrant.stands_in_for_id or 0):
            leaver.is_replaced = True
            row.stands_in_for = leaver.name
            row.taken_over = leaver.merit
    return [rows[standing.entrant.pk] for standing in placed]


def team_rows(rows: list[Standing]) -> list[LeagueRow]:
    team_of, members = team_names(row.entrant for row in rows), defaultdict(list)
    for row in sorted(rows, key=lambda row: row.entrant.pk):
        members[team_of[row.entrant.pk]].append(row.entrant)
    return [
        LeagueRow(
            str(members[team.name][0].pk),
            team.name,
            [entrant for entrant in members[team.name] if not entrant.is_withdrawn],
            team.rank,
            team.half_wins,
            team.half_losses,
            team.spread,
        )
        for team in team_standings(rows)
    ]


def league_tables(league: League, snapshot: Snapshot) -> list[LeagueDivision]:
    tables = []
    for division in snapshot.divisions:
        placed = standings(cards_of(snapshot, division))
        players = player_rows(placed)
        rows = team_rows(placed) if league.by_teams else players
        tables.append(LeagueDivision(division, rows, players if league.by_teams else []))
    mark_moves(tables, league.promoted)
    return tables


def proposed_tables(league: League) -> list[LeagueDivision]:
    """For the director's eyes: whoever has left the club counts as withdrawn, and that is not public."""
    members = set(Player.objects.present_members_of(league.tournament.club).values_list("pk", flat=True))
    tables = league_tables(league, Snapshot(league.tournament))
    for row in (row for table in tables for row in table.rows):
        row.entrants = [entrant for entrant in row.entrants if entrant.player_id in members]
    mark_moves(tables, league.promoted)
    return tables


def told_moves(snapshot: Snapshot) -> list[str]:
    """Where each player or team goes, once a season is closed."""
    event = snapshot.tournament
    if not (event.finished_at and (league := League.objects.filter(tournament=event).first())):
        return []
    told = {
        1: _("%(name)s would now go up."),
        0: _("%(name)s would now stay in their division."),
        -1: _("%(name)s would now go down."),
    }
    rows = (row for table in league_tables(league, snapshot) for row in table.rows)
    return [told[row.step] % {"name": row.name} for row in rows if row.entrants]


def mark_moves(tables: list[LeagueDivision], promoted: int) -> None:
    """Whoever has withdrawn fills a place that goes down, and takes none that goes up."""
    for table in tables:
        for row in table.rows:
            row.goes_to, row.step, row.is_level = table.division if row.entrants else None, 0, False
    for upper, lower in pairwise(tables):
        count = min(promoted, len(upper.rows) // 2, len(lower.rows) // 2)
        withdrawn = sum(not row.entrants and not row.is_replaced for row in upper.rows)
        move(by_merit(upper)[::-1], max(count - withdrawn, 0), lower.division, -1)
        move(by_merit(lower), count, upper.division, 1)


def by_merit(table: LeagueDivision) -> list[LeagueRow]:
    return sorted((row for row in table.rows if row.entrants), key=lambda row: row.merit, reverse=True)


def move(rows: list[LeagueRow], count: int, to: Division, step: int) -> None:
    for row in rows[:count]:
        row.goes_to, row.step = to, step
    if 0 < count < len(rows) and rows[count - 1].merit == rows[count].merit:
        for row in rows:
            row.is_level |= row.merit == rows[count].merit


def with_fixtures(league: League, floor: Floor | None = None) -> list[LeagueDivision]:
    floor = floor or Floor(league.tournament)
    tables = league_tables(league, floor)
    for table in tables:
        published = (round_ for round_ in floor.rounds_by_division[table.division.pk] if round_.is_published)
        table.fixtures = [fixture for round_ in published for fixture in fixtures_in(floor, round_)]
    return tables


def misplaced(league: League) -> list[tuple[Entrant, Division]]:
    """If last season has changed since this one was made from it: who would now be in another of its divisions."""
    if league.previous is None:
        return []
    old, made_at = league.previous.tournament, league.tournament.created_at
    corrected = Result.objects.filter(game__pairing__round__division__tournament=old, at__gt=made_at)
    if old.finished_at and old.finished_at <= made_at and not corrected.exists():
        return []
    rows = (row for table in proposed_tables(league.previous) for row in table.rows)
    earned = {entrant.player_id: row.goes_to for row in rows for entrant in row.entrants}
    return [
        (entrant, division)
        for entrant in Snapshot(league.tournament).entrants
        if (division := earned.get(entrant.player_id)) and division.position != entrant.division.position
    ]
