from collections.abc import Mapping
from dataclasses import dataclass

from tournaments.models import Entrant
from tournaments.queries.scorecards import OPEN, Line, Scorecard


@dataclass(slots=True)
class Standing:
    entrant: Entrant
    half_wins: int
    half_losses: int
    spread: int
    last: Line | None
    last_opponent: Entrant | None
    rank: int = 0


def standings(cards: Mapping[int, Scorecard], after_round: int | None = None) -> list[Standing]:
    """By wins, then spread. Equal records share a place, and are listed by seeding."""
    rows = []
    for card in cards.values():
        lines = [
            line for line in card.lines if line.kind != OPEN and (after_round is None or line.round <= after_round)
        ]
        half_wins = sum(line.half_wins for line in lines)
        last = lines[-1] if lines else None
        theirs = cards.get(last.opponent) if last and last.opponent else None
        opponent = theirs.entrant if theirs else None
        penalties = [each for each in card.penalties if after_round is None or each.round <= after_round]
        spread = sum(line.spread for line in lines) + sum(each.spread for each in penalties)
        rows.append(Standing(card.entrant, half_wins, 2 * len(lines) - half_wins, spread, last, opponent))
    rows.sort(key=lambda row: (-row.half_wins, -row.spread, row.entrant.seeding))
    for place, row in enumerate(rows, 1):
        above = rows[place - 2]
        level = place > 1 and (above.half_wins, above.spread) == (row.half_wins, row.spread)
        row.rank = above.rank if level else place
    return rows
