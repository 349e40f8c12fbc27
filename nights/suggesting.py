"""Who should play whom next, as a cost over the tournament's matching engine."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pairing.matching import cheapest_matching, tiered

AVERAGE_RATING = 1500


@dataclass(frozen=True, slots=True)
class Attendee:
    id: int
    rating: int | None = None
    half_wins: int = 0
    spread: int = 0
    games: int = 0
    firsts: int = 0
    opponents: tuple[int, ...] = ()
    is_newcomer: bool = False
    word_list: str = ""
    sat_out: int = 0  # Tonight.
    sat_out_before: int = 0  # On earlier nights, so that the rota goes round.


class Suggestion(NamedTuple):
    tables: list[tuple[int, ...]]  # In turn order.
    sits_out: int | None = None


def clash(one: Attendee, other: Attendee) -> bool:
    return len({one.word_list.casefold(), other.word_list.casefold()} - {""}) > 1


def suggest(
    waiting: Sequence[Attendee], *, by_record: bool, by_draw: bool, threes: bool, more_to_come: bool, seed: str
) -> Suggestion:
    """`waiting` has the longest wait first. With `more_to_come`, a poor match is left for someone else to come free."""
    if len(waiting) < 2:
        return Suggestion([])
    people, spare = list(waiting), None
    if len(people) % 2:
        spare = least_owed_a_game(people, by_record)
        people.remove(spare)
    tables: list[list[Attendee]] = [
        [people[i], people[j]] for i, j in cheapest_matching(costs(people, by_record, by_draw, seed))
    ]
    if more_to_come:
        tables = [[one, other] for one, other in tables if other.id not in one.opponents and not clash(one, other)]
    elif spare and threes:
        table_for_a_third(tables, spare).append(spare)
        spare = None
    in_turn = [
        tuple(seated.id for seated in sorted(table, key=lambda player: 2 * player.firsts - player.games))
        for table in tables
    ]
    return Suggestion(in_turn, spare.id if spare and not more_to_come else None)


def has_met(one: Attendee, other: Attendee) -> bool:
    return other.id in one.opponents


def table_for_a_third(tables: list[list[Attendee]], third: Attendee) -> list[Attendee]:
    def faults(table: list[Attendee]) -> list[int]:
        each_has = [(clash(third, seated), has_met(third, seated), seated.is_newcomer) for seated in table]
        return [sum(kind) for kind in zip(*each_has, strict=True)]

    return min(tables, key=faults)


def least_owed_a_game(people: Sequence[Attendee], by_record: bool) -> Attendee:
    """By rota when all are paired at once. Else the shortest wait, unless another choice saves a poor match."""
    latest_first = people[::-1]
    if by_record:
        return min(
            latest_first,
            key=lambda waiting: (waiting.sat_out, waiting.is_newcomer, -waiting.games, waiting.sat_out_before),
        )

    def faults_without(person: Attendee) -> int:
        rest = [other for other in people if other is not person]
        faults = np.array([[clash(one, other) or has_met(one, other) for other in rest] for one in rest], np.int64)
        return sum(int(faults[i, j]) for i, j in cheapest_matching(faults))

    return min(latest_first[:3], key=lambda waiting: (faults_without(waiting), waiting.sat_out, waiting.is_newcomer))


def costs(people: Sequence[Attendee], by_record: bool, by_draw: bool, seed: str) -> np.typing.NDArray[np.int64]:
    def gaps(figures: Sequence[int]) -> np.typing.NDArray[np.int64]:
        column = np.array(figures, np.int64)
        return (column[:, None] - column[None, :]) ** 2

    def ranks(figures: Sequence[object]) -> list[int]:
        order = sorted(range(len(people)), key=figures.__getitem__)  # type: ignore[arg-type]
        return [order.index(index) for index in range(len(people))]

    strength = ranks([person.rating or (0 if person.is_newcomer else AVERAGE_RATING) for person in people])
    clashes = np.array([[clash(one, other) for other in people] for one in people], np.int64)
    repeats = np.array([[one.opponents.count(other.id) for other in people] for one in people], np.int64)
    hard_on = np.array([[one.is_newcomer * strength[j] for j in range(len(people))] for one in people], np.int64)
    if not any(person.games for person in people):
        dice = random.Random(seed)
        last = [gaps(ranks([dice.random() for _ in people]) if by_draw else strength)]
    elif by_record:
        last = [
            gaps([person.half_wins for person in people]),
            gaps(ranks([(person.half_wins, person.spread) for person in people])),
        ]
    else:
        last = [gaps(range(len(people)))]
    return tiered(clashes, np.maximum(repeats, repeats.T), hard_on + hard_on.T, *last)
