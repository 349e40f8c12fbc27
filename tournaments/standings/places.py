from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from pairing.methods import BY_TEAMS
from text.figures import shared_places
from tournaments.models import Division, Entrant, Prize
from tournaments.snapshot import Snapshot
from tournaments.standings.scorecards import Line, Scorecard
from tournaments.standings.teams import team_names


@dataclass(slots=True)
class Standing:
    entrant: Entrant
    half_wins: int
    half_losses: int
    spread: int
    last: Line | None
    last_opponent: Entrant | None
    rank: int = 0
    reached: int = 0  # In a bracket, more is further. It puts a leaver who is struck out last.

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.reached, self.half_wins, self.spread


def latest_of(lines: list[Line]) -> Line | None:
    """By round or, among a league's fixtures, by date."""
    if lines and (lines[-1].played_on or lines[-1].missed):
        return max(reversed(lines), key=lambda line: line.played_on or date.min)
    return lines[-1] if lines else None


def standings(cards: Mapping[int, Scorecard], after_round: int | None = None) -> list[Standing]:
    """By the stage reached in a bracket, then wins, then spread. Equals share a place, and are listed by seeding."""
    rows = []
    for card in cards.values():
        lines = [line for line in card.lines_until(after_round) if line.is_decided]
        half_wins = sum(line.half_wins for line in lines)
        last = latest_of(lines)
        theirs = cards.get(last.opponent) if last and last.opponent else None
        opponent = theirs.entrant if theirs else None
        penalties = [penalty for penalty in card.penalties if after_round is None or penalty.round <= after_round]
        spread = sum(line.spread for line in lines) + sum(penalty.spread for penalty in penalties)
        rows.append(Standing(card.entrant, half_wins, 2 * len(lines) - half_wins, spread, last, opponent))
        if card.entrant.is_struck_out:
            rows[-1].reached = -1
        elif card.reached:
            latest = max(card.reached)
            rows[-1].reached = card.reached.get(latest if after_round is None else min(after_round, latest), 0)
    rows.sort(key=lambda row: (-row.reached, -row.half_wins, -row.spread, row.entrant.seeding))
    for row, place in zip(rows, shared_places(row.merit for row in rows), strict=True):
        row.rank = place
    return rows


class TeamStanding(NamedTuple):
    name: str
    half_wins: int
    half_losses: int
    spread: int
    rank: int


def team_standings(rows: Sequence[Standing], by: str = "team") -> list[TeamStanding]:
    """By the members' wins, then their spread. `by` may also be "category"."""
    members = defaultdict(list)
    team_of = team_names((row.entrant for row in rows), by)
    for row in rows:
        if team := team_of[row.entrant.pk]:
            members[team].append((row.half_wins, row.half_losses, row.spread))
    totals = {name: [sum(column) for column in zip(*records, strict=True)] for name, records in members.items()}
    names = sorted(totals, key=lambda name: (-totals[name][0], -totals[name][2], name))
    places = shared_places((totals[name][0], totals[name][2]) for name in names)
    return [TeamStanding._make([name, *totals[name], place]) for name, place in zip(names, places, strict=True)]


def team_table(snapshot: Snapshot, division: Division, rows: list[Standing]) -> list[TeamStanding]:
    """Only where teams compete: elsewhere a team may be just a family that is kept apart."""
    teams = team_standings(rows)
    if not teams:
        return []
    most_have_one = 2 * sum(bool(row.entrant.team) for row in rows) > len(rows)
    compete = (
        bool(division.tournament.teams)
        or (division.teams_apart and most_have_one)
        or any(round_.method in BY_TEAMS for round_ in snapshot.rounds_by_division[division.pk])
        or any(prize.kind == Prize.Kind.TEAM for prize in snapshot.prizes[division.pk])
    )
    return teams if compete else []


class Totals(NamedTuple):
    teams: list[TeamStanding]
    categories: list[TeamStanding]


def event_totals(snapshot: Snapshot, divisions: Mapping[Division, list[Standing]]) -> Totals:
    """Over all the divisions. Teams count where they compete in any one of them."""
    rows = [row for own in divisions.values() for row in own]
    compete = any(team_table(snapshot, division, own) for division, own in divisions.items())
    return Totals(team_standings(rows) if compete else [], team_standings(rows, "category"))


def totals_shown(
    snapshot: Snapshot, divisions: Mapping[Division, list[Standing]]
) -> list[tuple[str, list[TeamStanding]]]:
    """Each table under its heading. A lone division has its own team table already."""
    teams, categories = event_totals(snapshot, divisions)
    tables = [(_("Team"), teams if len(divisions) > 1 else []), (_("Category"), categories)]
    return [(heading, table) for heading, table in tables if table]
