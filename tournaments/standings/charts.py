"""Scorecards laid out round by round: for one player, for the wall, and as places over time."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from tournaments.models import Entrant, Penalty, Trait
from tournaments.snapshot import Snapshot
from tournaments.standings.places import Standing, standings
from tournaments.standings.scorecards import OPEN, PLAYED, Line, Scorecard, scorecard_of


class Cell(NamedTuple):
    round: int  # 0 in a league.
    line: Line | None
    opponent: Entrant | None
    penalties: list[Penalty]
    # Running totals.
    half_wins: int
    spread: int


def cells(card: Scorecard, cards: Mapping[int, Scorecard], rounds: int) -> list[Cell]:
    if Trait.FIXTURES in card.entrant.division.tournament.traits:
        return fixture_cells(card, cards)
    lines = {line.round: line for line in card.lines}
    found, wins, spread = [], 0, 0
    for number in range(1, rounds + 1):
        line, penalties = lines.get(number), []
        if line and line.is_decided:
            wins, spread = wins + line.half_wins, spread + line.spread
        if card.penalties:
            penalties = [penalty for penalty in card.penalties if penalty.round == number]
            spread += sum(penalty.spread for penalty in penalties)
        opponent = cards[line.opponent].entrant if line and line.opponent else None
        found.append(Cell(number, line, opponent, penalties, wins, spread))
    return found


def fixture_cells(card: Scorecard, cards: Mapping[int, Scorecard]) -> list[Cell]:
    """By date, then the fixtures that were not played, then those still to play. Penalties come first."""
    found, wins, spread = [], 0, sum(penalty.spread for penalty in card.penalties)
    if card.penalties:
        found.append(Cell(0, None, None, card.penalties, wins, spread))
    for line in sorted(card.lines, key=lambda line: (line.kind == OPEN, line.played_on or date.max)):
        if line.is_decided:
            wins, spread = wins + line.half_wins, spread + line.spread
        other = cards.get(line.opponent or line.missed or 0)
        found.append(Cell(0, line, other.entrant if other else None, [], wins, spread))
    return found


def cells_of(snapshot: Snapshot, entrant: Entrant) -> list[Cell]:
    """One player's scorecard, without reading the whole field's."""
    card = scorecard_of(snapshot, entrant)
    entrant.division = snapshot.division_by_id[entrant.division_id]
    opponents = snapshot.entrants_among([pk for line in card.lines if (pk := line.opponent or line.missed)])
    rounds = sum(round_.is_published for round_ in snapshot.rounds_by_division[entrant.division_id])
    return cells(card, {pk: Scorecard(opponent) for pk, opponent in opponents.items()}, rounds)


def rounds_on(cards: Mapping[int, Scorecard]) -> int:
    return max((card.lines[-1].round for card in cards.values() if card.lines), default=0)


def wall_chart(cards: Mapping[int, Scorecard], rounds: int) -> list[tuple[Standing, list[Cell]]]:
    return [(row, cells(cards[row.entrant.pk], cards, rounds)) for row in standings(cards)]


@dataclass(frozen=True, slots=True)
class PlacesChart:
    width: int
    height: int
    columns: list[tuple[int, int]]  # Each round, and its x.
    lines: list[tuple[Standing, str, int]]  # The points of a player's line, and the y at which it ends.
    end: int


ROW, MARGIN, PLOT, NAMES, MOST_DRAWN = 22, 16, 280, 180, 40


def places_chart(cards: Mapping[int, Scorecard]) -> PlacesChart | None:
    """The leaders' places after each round. A line that falls below them leaves by the bottom edge."""
    rounds = max((line.round for card in cards.values() for line in card.lines if line.kind == PLAYED), default=0)
    if rounds < 2:
        return None
    tables = [standings(cards, number) for number in range(1, rounds + 1)]
    heights = [{row.entrant.pk: ROW * (place + 1) + MARGIN for place, row in enumerate(table)} for table in tables]
    across = [MARGIN + PLOT * step // (rounds - 1) for step in range(rounds)]
    lines = [
        (
            row,
            " ".join(f"{x},{y[row.entrant.pk]}" for x, y in zip(across, heights, strict=True)),
            heights[-1][row.entrant.pk],
        )
        for row in tables[-1][:MOST_DRAWN]
    ]
    return PlacesChart(
        MARGIN + PLOT + NAMES, ROW * len(lines) + 2 * MARGIN, list(enumerate(across, 1)), lines, across[-1]
    )
