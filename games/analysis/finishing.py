"""What the end of a game says of a reading: who went out, what was left, and whether the last scores hold that."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from games.analysis import readings as costs
from games.analysis.blanks import Choice
from games.analysis.paper import PaperTurn
from games.analysis.readings import SheetReading
from games.analysis.spelling import Speller
from games.rules.options import Rules
from games.rules.tiles import BLANK, STAR

MOST_LEFT = 80  # Twice the value of a very bad rack.


class EndFacts(NamedTuple):
    """What is known of a game besides its turns."""

    seats: int = 2
    leftovers: str = ""  # Tiles that the sheet says were left.
    result: Sequence[int | None] = ()  # The final scores before any overtime, in the order of play.


class Ending:
    def __init__(self, rules: Rules, turns: Sequence[PaperTurn], facts: EndFacts) -> None:
        seats, leftovers = facts.seats, facts.leftovers
        self.rules, self.turns, self.seats, self.tile_set = rules, turns, seats, rules.tile_set
        written = self.tile_set.split(self.tile_set.upper(self.tile_set.fold(leftovers.replace(STAR, BLANK))))
        self.written_left = Counter(tile for tile in written if tile in self.tile_set.counts)
        self.tiles = sum(self.tile_set.counts.values())
        plays = [number for number, turn in enumerate(turns) if turn.words and not turn.is_withdrawn]
        letters = sum(len(word) for number in plays for word in turns[number].words)
        could_be_over = plays and letters >= self.tiles - rules.rack_size * (seats - 1)
        # Each player's last turn, if the last play went out.
        self.last_turns = range(plays[-1] - seats + 1, plays[-1] + 1) if could_be_over else range(0)
        self.closed_turns = {number for number in self.last_turns if self.reaches_result(number, facts.result)}

    def reaches_result(self, number: int, result: Sequence[int | None]) -> bool:
        """Whether a player's scores make their final one with nothing added, though the leftovers should change it."""
        if not result or (number != self.last_turns[-1] and self.rules.going_out == "double"):
            return False
        own = [turn for turn in self.turns[number % self.seats :: self.seats] if not turn.is_withdrawn]
        total = sum(turn.score or 0 for turn in own)
        return result[number % self.seats] in (total, total + sum(turn.bonus for turn in own))

    def may_explain(self, number: int, slip: int) -> bool:
        """Whoever goes out may have added the leftovers to their last score. The others may have taken theirs off."""
        if number not in self.last_turns:
            return False
        return 0 < slip <= MOST_LEFT if number == self.last_turns[-1] else -MOST_LEFT <= slip < 0

    def explains(self, number: int, slip: int, value_left: int) -> bool:
        if number == self.last_turns[-1]:
            return slip in (value_left, 2 * value_left) or slip - self.turns[number].bonus in (
                value_left,
                2 * value_left,
            )
        return -slip == value_left or (self.seats > 2 and -slip < value_left)

    def tiles_short(self, reading: SheetReading) -> tuple[bool, bool]:
        """Whether someone went out, and whether any turn lays tiles that its player cannot have had."""
        laid = Counter[int]()
        for part in reading.parts:
            if part.fit and not self.turns[part.turn].is_withdrawn:
                laid[part.turn] += part.fit.laid
        held = [self.rules.rack_size] * self.seats
        bag = self.tiles - sum(held)
        for number, count in laid.items():
            seat = number % self.seats
            if count > held[seat] or not all(held):
                return not all(held), True
            drawn = min(count, bag)
            held[seat] += drawn - count
            bag -= drawn
        return not all(held), False

    def finished(
        self, reading: SheetReading, speller: Speller, charged: Callable[[int, int], float]
    ) -> Iterator[SheetReading]:
        """The reading at its final cost. Where its choices of blanks come to different costs, there is one for each."""
        is_out, is_impossible = (False, False) if reading.has_gap else self.tiles_short(reading)
        cost = reading.cost + costs.TOO_MANY_TILES * is_impossible
        unplayed = Counter(self.tile_set.counts)
        unplayed.subtract({speller.tiles[key]: cells.bit_count() // 2 for key, cells in reading.grid.cells_of.items()})
        if self.last_turns and (is_out or reading.has_gap or unplayed.total() <= self.rules.rack_size * self.seats):
            cost += costs.BLANK_NEVER_PLAYED * min(unplayed[BLANK] - reading.blanks_laid, 2) * (not reading.has_gap)
        open_slips = [part for part in reading.parts if part.slip and self.may_explain(part.turn, part.slip)]
        if is_out:
            unexplained = self.closed_turns - {part.turn for part in open_slips}
            cost += costs.LEFTOVERS_NEVER_COUNTED * sum(bool(self.turns[number].words) for number in unexplained)
        if not open_slips and not self.written_left:
            yield reading._replace(cost=cost)
            return
        alike: dict[tuple[bool, tuple[int, ...]], list[Choice]] = {}
        for choice in reading.choices:
            left = unplayed.copy()
            left.update(speller.tiles[reading.grid.text[square]] for square in choice if square not in reading.swapped)
            left[BLANK] -= reading.blanks_laid
            value = self.tile_set.value(list(left.elements()))
            explained = tuple(part.turn for part in open_slips if is_out and self.explains(part.turn, part.slip, value))
            alike.setdefault((self.written_left <= left, explained), []).append(choice)
        for (is_as_left, explained), choices in alike.items():
            misadded = (part for part in open_slips if part.turn not in explained)
            owed = sum(costs.misadding_cost(part.slip) - charged(part.turn, part.slip) for part in misadded)
            yield reading._replace(
                cost=cost + owed + costs.NOT_AS_LEFT * (not is_as_left),
                parts=tuple(part._replace(slip=0) if part.turn in explained else part for part in reading.parts),
                choices=tuple(choices),
            )
