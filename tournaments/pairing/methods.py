"""Swiss, king of the hill and round robin."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tournaments.pairing.field import Contestant, Draw
from tournaments.pairing.matching import cheapest_pairs
from tournaments.pairing.starts import starter_first


def without_bye(ranked: Sequence[Contestant]) -> tuple[list[Contestant], list[int]]:
    """In an odd field the bye goes to the lowest-placed of those who have had fewest."""
    if len(ranked) % 2 == 0:
        return list(ranked), []
    resting = min(reversed(ranked), key=lambda contestant: contestant.byes)
    return [contestant for contestant in ranked if contestant is not resting], [resting.id]


def swiss(ranked: Sequence[Contestant], _turn: int, seed: int) -> Draw:
    """Fewest repeats, then the least sum of squared win gaps, then starts and position."""
    field, byes = without_bye(ranked)
    group = Counter(contestant.half_wins for contestant in field)
    met = [Counter(contestant.opponents) for contestant in field]
    widest = max(group) - min(group)
    # Each aim's unit outweighs the whole of the aims below it.
    gap_unit = len(field) * (len(field) ** 2 + 50)
    repeat_unit = gap_unit * len(field) * (widest**2 + 1)

    def cost(i: int, j: int) -> int:
        upper, lower = field[i], field[j]
        gap = upper.half_wins - lower.half_wins
        position = j - i if gap else j - i - group[upper.half_wins] // 2
        same_start = (upper.firsts - upper.seconds) * (lower.firsts - lower.seconds) > 0
        return repeat_unit * met[i][lower.id] ** 2 + gap_unit * gap**2 + 50 * same_start + position**2

    return Draw([starter_first(field[i], field[j], seed) for i, j in cheapest_pairs(len(field), cost)], byes)


def king_of_the_hill(ranked: Sequence[Contestant], _turn: int, seed: int) -> Draw:
    field, byes = without_bye(ranked)
    return Draw([starter_first(*pair, seed) for pair in zip(field[::2], field[1::2], strict=True)], byes)


def round_robin(numbered: Sequence[Contestant], turn: int, _seed: int) -> Draw:
    """The circle method. Those who have withdrawn keep their place, and whoever is due to meet them has a bye."""
    seats = [contestant.id if contestant.active else None for contestant in numbered] + [None] * (len(numbered) % 2)
    last = len(seats) - 1
    cycle, turn = divmod(turn, last)
    fixtures = [(turn, last) if turn % 2 == 0 else (last, turn)]
    for step in range(1, (last + 1) // 2):
        ahead, behind = (turn + step) % last, (turn - step) % last
        fixtures.append((ahead, behind) if step % 2 else (behind, ahead))
    draw = Draw([], [])
    for fixture in fixtures:
        one, other = (seats[seat] for seat in (reversed(fixture) if cycle % 2 else fixture))
        if one is not None and other is not None:
            draw.games.append((one, other))
        else:
            draw.byes.extend(each for each in (one, other) if each is not None)
    return draw


@dataclass(frozen=True, slots=True)
class Method:
    # From the field, how many rounds this method has paired already, and a seed.
    pair: Callable[[Sequence[Contestant], int, int], Draw]
    needs_results: bool = True


METHODS = {
    "swiss": Method(swiss),
    "koth": Method(king_of_the_hill),
    "round_robin": Method(round_robin, needs_results=False),
}
