"""Scorecards laid out round by round: for one player, for the wall, and as places over time."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tournaments.models import Entrant, Penalty, Round
from tournaments.standings.places import Standing, standings
from tournaments.standings.scorecards import PLAYED, Line, Scorecard, scorecards


class Cell(NamedTuple):
    round: int
    line: Line | None
    opponent: Entrant | None
    penalties: list[Penalty]
    # Running totals.
    half_wins: int
    spread: int


def cells(card: Scorecard, cards: Mapping[int, Scorecard], rounds: int) -> list[Cell]:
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


def cells_of(entrant: Entrant) -> list[Cell]:
    """One player's scorecard, without reading the whole field's."""
    division = entrant.division
    card = scorecards(division, only=[entrant.pk])[entrant.pk]
    opponents = division.entrants.filter(pk__in=[line.opponent for line in card.lines]).select_related("player")
    rounds = division.rounds.filter(state__in=Round.PUBLIC_STATES).count()
    return cells(card, {opponent.pk: Scorecard(opponent) for opponent in opponents}, rounds)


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
