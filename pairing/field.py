"""What a method pairs from, and what it returns."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

Progress = Callable[[float], None]
Clause = tuple[str, dict[str, Any]]  # Part of an explanation: a code, and the facts that its sentence needs.


def unwatched(_progress: float) -> None:
    """For callers that show no progress."""


class Unpairable(Exception):
    """The method cannot pair this round at all. The argument is a code for why."""


class Contestant(NamedTuple):
    id: int
    half_wins: int = 0
    opponents: tuple[int, ...] = ()  # In order, forfeited games aside.
    firsts: int = 0
    seconds: int = 0
    byes: int = 0  # Forfeits, won or lost, count too.
    active: bool = True
    spread: int = 0
    rating: int | None = None
    team: str = ""
    credit: int = 0  # How many of the half-wins count for pairing only.


class RoundResult(NamedTuple):
    id: int
    half_wins: int
    spread: int
    is_bye: bool = False
    opponent: int | None = None  # None for a forfeit too.
    is_open: bool = False


class MatchRule(NamedTuple):
    games: int = 1  # At most, extra games aside.
    tie: str = "spread"


class PrizeClass(NamedTuple):
    low: int
    high: int
    places: int = 1

    def holds(self, contestant: Contestant) -> bool:
        return contestant.rating is not None and self.low <= contestant.rating <= self.high


@dataclass(frozen=True, slots=True, kw_only=True)
class Situation:
    """Everything that a round's pairs depend on."""

    field: tuple[Contestant, ...]  # In order of the standings that the round is paired from.
    method: str = "swiss"
    seed: int = 0
    number: int = 1
    source: int = 0  # The round that those standings follow.
    rounds: int | None = None  # In the whole event, if known.

    # Schedules, which run over several rounds.
    turn: int = 0  # How many rounds of it have been paired.
    roster: tuple[int, ...] = ()  # Its players, in their order when it began.
    results: tuple[tuple[RoundResult, ...], ...] = ()  # Of its rounds so far, for elimination.
    earlier_rules: tuple[MatchRule, ...] = ()  # What each of those rounds was played under, if not this round's.
    teams_rest_in_turn: bool = True  # An odd number of teams changes opponents every round.
    grouping: str = "snake"
    match_games: int = 1
    match_tie: str = "spread"
    bracket_size: int | None = None  # Only so many are in the bracket, and the rest play on.
    third_place: bool = False
    for_third: tuple[int, ...] = ()  # The two who play for third place, once the bracket has come to its final.
    earlier_for_third: tuple[tuple[int, ...], ...] = ()  # The same for each of its rounds so far.

    factor: int = 2
    control_loss: bool = False
    bands: tuple[int, ...] = (1,)  # The last place of each run of prizes of equal value.
    classes: tuple[PrizeClass, ...] = ()
    newcomer_places: int = 0
    one_prize_each: bool = False
    gibson_rule: str = "1000"

    repeat_limit: int | None = None  # Earlier meetings allowed.
    no_rematch: bool = False
    teams_apart: bool = False
    forbidden: tuple[tuple[int, int], ...] = ()
    forced: tuple[tuple[int, int | None], ...] = ()  # With None, a bye.
    bye_to: str = "lowest"

    @property
    def players(self) -> list[Contestant]:
        return [player for player in self.field if player.active]

    @property
    def left(self) -> int | None:
        """Games to come after the source standings."""
        return None if self.rounds is None else self.rounds - self.source

    @property
    def is_last_round(self) -> bool:
        return self.left == 1 or self.number == self.rounds

    def renumbered(self, new: Callable[[int], int]) -> "Situation":
        """The same, with another id for each player."""

        def each_of(players: Iterable[int | None]) -> Any:
            return tuple(player and new(player) for player in players)

        def result_of(result: RoundResult) -> RoundResult:
            return result._replace(id=new(result.id), opponent=result.opponent and new(result.opponent))

        return replace(
            self,
            field=tuple(one._replace(id=new(one.id), opponents=each_of(one.opponents)) for one in self.field),
            roster=each_of(self.roster),
            results=tuple(tuple(map(result_of, round_)) for round_ in self.results),
            for_third=each_of(self.for_third),
            earlier_for_third=tuple(map(each_of, self.earlier_for_third)),
            forbidden=tuple(map(each_of, self.forbidden)),
            forced=tuple(map(each_of, self.forced)),
        )

    def as_data(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Situation":
        values = {name: frozen(value) for name, value in data.items()}
        values["field"] = tuple(Contestant(*player) for player in values["field"])
        values["classes"] = tuple(PrizeClass(*prize_class) for prize_class in values["classes"])
        values["results"] = tuple(tuple(RoundResult(*result) for result in round_) for round_ in values["results"])
        values["earlier_rules"] = tuple(MatchRule(*rule) for rule in values.get("earlier_rules", ()))
        # A schedule that was begun without this setting must end as it began, or people would meet twice.
        values.setdefault("teams_rest_in_turn", values["method"] != "team_round_robin")
        return cls(**values)


def frozen(value: Any) -> Any:
    return tuple(map(frozen, value)) if isinstance(value, list) else value


@dataclass(slots=True)
class Draw:
    games: list[tuple[int, int]] = field(default_factory=list)  # In table order, the starter first.
    byes: list[int] = field(default_factory=list)
    why: dict[int, list[Clause]] = field(default_factory=dict)  # By each game's starter, and by each bye.
    notices: list[Clause] = field(default_factory=list)

    def add(self, one: int | None, other: int | None, *why: Clause) -> None:
        """A game, or a bye if only one of them is there."""
        present = [player for player in (one, other) if player is not None]
        if len(present) == 2:
            self.games.append((present[0], present[1]))
        else:
            self.byes += present
        if present:
            self.why[present[0]] = list(why)
