"""What every rating system takes and gives."""

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

FURTHEST_SCORE = 100_000  # From zero. Other people's records hold odd scores, so this only keeps the arithmetic sound.


class State(NamedTuple):
    """What a system remembers about one player."""

    rating: float
    deviation: float = 0  # 0 in a system that has none.
    games: int = 0
    day: float | None = None  # When they last played, as a date's ordinal.
    extra: tuple[float, ...] = ()
    is_seeded: bool = False  # They were given a rating, so they have played elsewhere. Only `tilehall` keeps this.

    def days_idle(self, day: float) -> float:
        return 0 if self.day is None else max(day - self.day, 0)


Known = Mapping[str, State]


class RatedSide(NamedTuple):
    """A game as one of its players saw it."""

    game: int  # Its place in the event's list.
    seat: int
    opponent: str
    result: float
    score: int
    against: int


class RatedGame(NamedTuple):
    first: str  # Who started.
    second: str
    score1: int  # Both are 0 where only the winner is known.
    score2: int
    result: float  # The starter's: 1, 0.5 or 0. A resignation can give it to the lower score.
    round: int = 1
    id: int = 0
    conceded: bool = False  # Resigned, or lost on time.

    @classmethod
    def by_score(cls, first: str, second: str, score1: int, score2: int, round_: int = 1, id_: int = 0) -> "RatedGame":
        return cls(first, second, score1, score2, ((score1 > score2) + (score1 >= score2)) / 2, round_, id_)


@dataclass(frozen=True, slots=True)
class RatedEvent:
    """One division of a tournament, or a club night."""

    games: Sequence[RatedGame]
    day: float = 0
    options: Mapping[str, float] = field(default_factory=dict)
    # A file's list of players, with their career games. Some may have no game.
    listed: Mapping[str, int] = field(default_factory=dict)

    def players(self) -> list[str]:
        """Those who played, in order of first appearance."""
        return list(dict.fromkeys([player for game in self.games for player in game[:2]]))


class Rated(NamedTuple):
    states: dict[str, State]
    # For each game, the rating points that it gave to its first and second player. Bonuses and rounding are left over.
    shares: Sequence[Sequence[float]]


class Reason(StrEnum):
    """What moves a rating, besides the player's own games."""

    OPPONENTS = "opponents"
    SCORING = "scoring"
    EXPERIENCE = "experience"
    SWEEP = "sweep"
    WINS = "wins"


class Reasons(NamedTuple):
    expected_spreads: Sequence[float | None]  # The starter's, in each game. None where the spread does not count.
    parts: Mapping[str, Mapping[Reason, float]]  # By player. With the games' shares, they add up to the change.


class System(ABC):
    name: str
    title: str
    start: float = 1500

    def seeded(self, rating: float) -> State:
        return State(rating)

    @abstractmethod
    def rate(self, known: Known, event: RatedEvent) -> Rated:
        """Return the new states of those who played."""

    def reasons(self, known: Known, event: RatedEvent) -> Reasons:
        """What `rate` went by, where a system can say more than each game's share."""
        return Reasons([None] * len(event.games), {})

    @abstractmethod
    def log_odds(self, own: State, other: State, day: float) -> float:
        """Of `own` beating `other`, whoever starts."""

    def forecast(self, known: Known, event: RatedEvent) -> list[float]:
        """The log-odds of the starter winning each game, knowing only who is in the field."""
        players = event.players()
        ratings = [known[player].rating for player in players if player in known]
        newcomer = self.seeded(math.fsum(ratings) / len(ratings) if ratings else self.start)
        return [
            self.log_odds(known.get(game.first, newcomer), known.get(game.second, newcomer), event.day)
            for game in event.games
        ]


def sides_of(games: Iterable[tuple[int, RatedGame]]) -> dict[str, list[RatedSide]]:
    sides = defaultdict(list)
    for number, game in games:
        sides[game.first].append(RatedSide(number, 0, game.second, game.result, game.score1, game.score2))
        sides[game.second].append(RatedSide(number, 1, game.first, 1 - game.result, game.score2, game.score1))
    return dict(sides)


def no_shares(event: RatedEvent) -> list[list[float]]:
    return [[0.0, 0.0] for _game in event.games]


def logistic(log_odds: float) -> float:
    return 1 / (1 + math.exp(min(-log_odds, 700)))


def half_up(number: float) -> int:
    return math.floor(number + 0.5)
