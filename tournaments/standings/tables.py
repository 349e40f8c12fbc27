"""A division's standings with their heading and notes, so that the screen and the printout cannot differ."""

from typing import NamedTuple

from tournaments.models import Division, Trait
from tournaments.snapshot import Snapshot
from tournaments.standings.bracket_notes import standings_notes
from tournaments.standings.places import Standing, TeamStanding, standings, team_table
from tournaments.standings.progress import fixtures_label, progress_label
from tournaments.standings.scorecards import cards_of


class DivisionTable(NamedTuple):
    division: Division
    progress: str
    rows: list[Standing]
    teams: list[TeamStanding]
    notes: list[str]


def division_tables(snapshot: Snapshot, after_round: int | None = None) -> list[DivisionTable]:
    """With no round, everything counts that is known so far."""
    tables, has_rounds = [], Trait.ROUNDS in snapshot.tournament.traits
    after_round = after_round if has_rounds else None
    for division in snapshot.divisions:
        cards = cards_of(snapshot, division)
        rows = standings(cards, after_round)
        progress = progress_label(cards, after_round) if has_rounds else fixtures_label(cards)
        teams, notes = team_table(snapshot, division, rows), standings_notes(cards, after_round)
        tables.append(DivisionTable(division, progress, rows, teams, notes))
    return tables
