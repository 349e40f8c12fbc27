"""A league's tables and fixtures, and who goes up and down."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from uuid import UUID

from clubs.models import Player
from series.models import League
from tournaments.models import Division, Entrant, Pairing
from tournaments.rounds.queries.sheets import Table, tables_of
from tournaments.standings.places import Standing, standings, team_standings
from tournaments.standings.scorecards import Scorecard, scorecards_in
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
    goes_to: Division | None = None  # Next season. None for whoever has withdrawn.
    step: int = 0  # 1 is up, and -1 is down.
    is_level: bool = False  # With someone on the other side of the line, so the director should decide.


@dataclass(slots=True)
class LeagueDivision:
    division: Division
    rows: list[LeagueRow]
    players: list[LeagueRow]  # In a league of teams.
    fixtures: list[Table] = field(default_factory=list)

    @property
    def settled(self) -> list[Table]:
        return [table for table in self.fixtures if not table.is_awaited]


def player_row(row: Standing) -> LeagueRow:
    entrant = row.entrant
    figures = (row.rank, row.half_wins, row.half_losses, row.spread)
    return LeagueRow(
        str(entrant.pk), str(entrant), [] if entrant.is_withdrawn else [entrant], *figures, entrant.player_id
    )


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


def league_tables(league: League) -> list[LeagueDivision]:
    divisions = list(league.tournament.divisions.all())
    cards: dict[UUID, dict[int, Scorecard]] = defaultdict(dict)
    for pk, card in scorecards_in([division.pk for division in divisions]).items():
        cards[card.entrant.division_id][pk] = card
    tables = []
    for division in divisions:
        placed = standings(cards[division.pk])
        players = list(map(player_row, placed))
        rows = team_rows(placed) if league.by_teams else players
        tables.append(LeagueDivision(division, rows, players if league.by_teams else []))
    mark_moves(tables, league.promoted)
    return tables


def proposed_tables(league: League) -> list[LeagueDivision]:
    """For the director's eyes: whoever has left the club counts as withdrawn, and that is not public."""
    members = set(Player.objects.present_members_of(league.tournament.club).values_list("pk", flat=True))
    tables = league_tables(league)
    for row in (row for table in tables for row in table.rows):
        row.entrants = [entrant for entrant in row.entrants if entrant.player_id in members]
    mark_moves(tables, league.promoted)
    return tables


def mark_moves(tables: list[LeagueDivision], promoted: int) -> None:
    """Whoever has withdrawn fills a place that goes down, and takes none that goes up."""
    for table in tables:
        for row in table.rows:
            row.goes_to, row.step, row.is_level = table.division if row.entrants else None, 0, False
    for upper, lower in pairwise(tables):
        count = min(promoted, len(upper.rows) // 2, len(lower.rows) // 2)
        staying = [row for row in upper.rows if row.entrants]
        withdrawn = len(upper.rows) - len(staying)
        move(staying[::-1], max(count - withdrawn, 0), lower.division, -1)
        move([row for row in lower.rows if row.entrants], count, upper.division, 1)


def move(rows: list[LeagueRow], count: int, to: Division, step: int) -> None:
    for row in rows[:count]:
        row.goes_to, row.step = to, step
    if 0 < count < len(rows) and rows[count - 1].rank == rows[count].rank:
        for row in rows:
            row.is_level |= row.rank == rows[count].rank


def with_fixtures(league: League) -> list[LeagueDivision]:
    tables = {table.division.pk: table for table in league_tables(league)}
    published = Pairing.objects.filter(round__division__in=list(tables), game__isnull=False)
    ordered = published.select_related("round").defer("round__paired_from").order_by("round__number", "table")
    for fixture in tables_of(ordered):
        tables[fixture.pairing.round.division_id].fixtures.append(fixture)
    return list(tables.values())
