"""A game's whole state, as the replay of its moves."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from games.rules.board import Board, Square, Word
from games.rules.errors import Fault, RulesError
from games.rules.moves import Exchange, Leftovers, Move, Play
from games.rules.presets import Rules


@dataclass(frozen=True, slots=True)
class Turn:
    seat: int
    score: int
    total: int
    words: tuple[Word, ...] = ()
    squares: tuple[Square, ...] = ()
    is_bingo: bool = False


@dataclass(frozen=True, slots=True)
class GameState:
    rules: Rules
    board: Board
    totals: tuple[int, ...]
    held: tuple[int, ...]  # How many tiles are on each rack.
    bag: int
    unseen: Counter[str]
    to_move: int = 0
    passes: int = 0
    turns: tuple[Turn, ...] = ()
    # Once play stops: the seats whose leftover tiles are still to be counted.
    uncounted: tuple[int, ...] | None = None

    @classmethod
    def opening(cls, rules: Rules, seats: int) -> "GameState":
        unseen = Counter(rules.tile_set.counts)
        bag = unseen.total() - seats * rules.rack_size
        return cls(rules, Board(rules.layout), (0,) * seats, (rules.rack_size,) * seats, bag, unseen)

    @property
    def is_over(self) -> bool:
        return self.uncounted == ()

    def after(self, move: Move) -> "GameState":
        if isinstance(move, Leftovers):
            return self._count(move)
        if self.uncounted is not None:
            raise RulesError(Fault.GAME_OVER)
        if isinstance(move, Play):
            return self._play(move)
        if isinstance(move, Exchange):
            if self.bag < self.rules.bag_to_exchange:
                raise RulesError(Fault.BAG_TOO_LOW, bag=self.bag, least=self.rules.bag_to_exchange)
            self._require_held(move.count)
        passes = 0 if isinstance(move, Exchange) else self.passes + 1
        return replace(self, passes=passes)._end_turn(Turn(self.to_move, 0, self.totals[self.to_move]))

    def _require_held(self, count: int) -> None:
        if count > self.held[self.to_move]:
            raise RulesError(Fault.TOO_MANY_TILES, used=count, held=self.held[self.to_move])

    def _without(self, faces: Iterable[str]) -> Counter[str]:
        wanted = Counter(faces)
        for face in wanted - self.unseen:
            raise RulesError(Fault.TILE_USED_UP, letter=face, count=self.rules.tile_set.counts[face])
        return self.unseen - wanted

    def _play(self, play: Play) -> "GameState":
        board, laid, words = self.board.place(play.start, play.across, play.word, self.rules.tile_set)
        self._require_held(len(laid))
        seat, drawn, is_bingo = self.to_move, min(len(laid), self.bag), len(laid) == self.rules.rack_size
        score = sum(word.score for word in words) + is_bingo * self.rules.bingo_bonus
        return replace(
            self,
            board=board,
            unseen=self._without(tile.face for tile in laid.values()),
            totals=added(self.totals, seat, score),
            held=added(self.held, seat, drawn - len(laid)),
            bag=self.bag - drawn,
            passes=0,
        )._end_turn(Turn(seat, score, self.totals[seat] + score, words, tuple(laid), is_bingo))

    def _end_turn(self, turn: Turn) -> "GameState":
        seats = len(self.totals)
        if 0 in self.held or self.passes == seats * self.rules.rounds_of_passes:
            uncounted = tuple(seat for seat in range(seats) if self.held[seat])
            return replace(self, turns=(*self.turns, turn), uncounted=uncounted, to_move=uncounted[0])
        return replace(self, turns=(*self.turns, turn), to_move=(self.to_move + 1) % seats)

    def _count(self, leftovers: Leftovers) -> "GameState":
        """Each player loses their rack's value, and whoever went out gains it."""
        if not self.uncounted:
            raise RulesError(Fault.GAME_OVER if self.is_over else Fault.GAME_NOT_OVER)
        seat, *rest = self.uncounted
        if len(leftovers.faces) != self.held[seat]:
            raise RulesError(Fault.WRONG_LEFTOVERS, typed=len(leftovers.faces), held=self.held[seat])
        value = sum(self.rules.tile_set.values[face] for face in leftovers.faces)
        totals = added(self.totals, seat, -value)
        if 0 in self.held:
            totals = added(totals, self.held.index(0), value)
        return replace(
            self,
            totals=totals,
            unseen=self._without(leftovers.faces),
            turns=(*self.turns, Turn(seat, -value, totals[seat])),
            uncounted=tuple(rest),
            to_move=rest[0] if rest else seat,
        )


def added(figures: tuple[int, ...], seat: int, amount: int) -> tuple[int, ...]:
    return tuple(figure + amount * (index == seat) for index, figure in enumerate(figures))
