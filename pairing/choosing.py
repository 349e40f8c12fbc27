"""The steps that every choosing method shares: the director's pairs, the method's wishes, the bye, the matching."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pairing.field import Clause, Contestant, Draw, Situation
from pairing.limits import meetings, strain
from pairing.matching import Matrix, cheapest_matching, tiered
from pairing.starts import starter_first


class Wish(NamedTuple):
    """A game, or with no `other` a bye, that is granted unless the director's limits stand in its way."""

    one: int
    other: int | None
    why: Clause
    keeps_start: bool = False


@dataclass(frozen=True, slots=True)
class Unpaired:
    """Players who are still to be paired, best first."""

    situation: Situation
    players: Sequence[Contestant]
    ranks: list[int]  # Among all who play, from 0.
    places: dict[int, int]  # By player: their place in the standings, which also list those who do not play.
    met: Matrix
    strain: Matrix

    @classmethod
    def of(cls, situation: Situation) -> "Unpaired":
        players = situation.players
        met = meetings(players)
        places = {player.id: place for place, player in enumerate(situation.field, 1)}
        return cls(situation, players, list(range(len(players))), places, met, strain(situation, players, met))

    def without(self, ids: Iterable[int | None]) -> "Unpaired":
        gone = set(ids)
        if not gone:
            return self
        kept = [at for at, player in enumerate(self.players) if player.id not in gone]
        met, beyond = (table.take(kept, 0).take(kept, 1) for table in (self.met, self.strain))
        players = [self.players[at] for at in kept]
        return Unpaired(self.situation, players, [self.ranks[at] for at in kept], self.places, met, beyond)

    def places_of(self, upper: int, lower: int) -> dict[str, int]:
        """For the reason why the players at these two positions meet."""
        return {"upper": self.places[self.players[upper].id], "lower": self.places[self.players[lower].id]}

    @property
    def repeats(self) -> Matrix:
        """1, 3, 6...: a third meeting is worse than two second ones."""
        weighted: Matrix = self.met * (self.met + 1) >> 1
        return weighted


class Costing(NamedTuple):
    aims: list[Matrix]  # In strict order.
    why: Callable[[int, int], list[Clause]]


Coster = Callable[[Unpaired], Costing]


class Trial(NamedTuple):
    placed: list[tuple[Wish, list[Clause]]]
    strain: int
    repeats: int


def forced_wishes(situation: Situation) -> list[Wish]:
    free: set[int | None] = {player.id for player in situation.players}
    wishes = []
    for one, other in situation.forced:
        if one in free and (other is None or other in free):
            wishes.append(Wish(one, other, ("by_hand", {})))
            free -= {one, other}
    return wishes


def ids_in(wishes: Iterable[Wish]) -> list[int]:
    return [player for wish in wishes for player in (wish.one, wish.other) if player is not None]


def open_pool(situation: Situation) -> Unpaired:
    """Everyone whom the director has not placed."""
    return Unpaired.of(situation).without(ids_in(forced_wishes(situation)))


def choose(pool: Unpaired, coster: Coster, wishes: Sequence[Wish] = (), *, shun_repeats: bool = False) -> Draw:
    """With `shun_repeats`, the bye moves among those who are equally due one if that saves a repeat."""
    granted = grantable(pool, wishes)
    trial = settle(pool.without(ids_in(granted)), coster, shun_repeats)
    if (
        trial.strain
        and granted
        and (freer := settle(pool, wishing(coster, granted), shun_repeats)).strain < trial.strain
    ):
        by_pair = {frozenset(wish[:2]): wish for wish in granted}
        granted = [by_pair[pair] for placed, _ in freer.placed if (pair := frozenset(placed[:2])) in by_pair]
        trial = freer._replace(placed=[placed for placed in freer.placed if frozenset(placed[0][:2]) not in by_pair])
    situation = pool.situation
    players = {player.id: player for player in situation.players}
    rank = {player: at for at, player in enumerate(players)}
    placed = [*((wish, []) for wish in (*forced_wishes(situation), *granted)), *trial.placed]
    draw = Draw()
    for wish, more in sorted(placed, key=lambda placed: min(rank[one] for one in ids_in([placed[0]]))):
        one, other = wish.one, wish.other
        if other is not None and not wish.keeps_start:
            one, other = starter_first(players[one], players[other], situation.seed)
        draw.add(one, other, wish.why, *more)
    return draw


def grantable(pool: Unpaired, wishes: Sequence[Wish]) -> list[Wish]:
    free = {player.id: at for at, player in enumerate(pool.players)}
    granted = []
    for wish in wishes:
        if wish.one not in free:
            continue
        if wish.other is None:
            if len(free) % 2:
                granted.append(wish)
                del free[wish.one]
        elif wish.other in free and not pool.strain[free[wish.one], free[wish.other]]:
            granted.append(wish)
            del free[wish.one], free[wish.other]
    return granted


def wishing(coster: Coster, wishes: Sequence[Wish]) -> Coster:
    """The same costs, after keeping as many of the wishes as can be kept."""

    def cost(pool: Unpaired) -> Costing:
        index: dict[int | None, int] = {player.id: at for at, player in enumerate(pool.players)}
        unwished = np.ones(pool.met.shape, bool)
        for one, other, *_ in wishes:
            if one in index and other in index:
                unwished[index[one], index[other]] = unwished[index[other], index[one]] = False
        aims, why = coster(pool)
        return Costing([unwished, *aims], why)

    return cost


def settle(pool: Unpaired, coster: Coster, shun_repeats: bool) -> Trial:
    if len(pool.players) % 2 == 0:
        return match(pool, coster)
    queue = bye_queue(pool)
    resting, why = pool.players[queue[0]], f"bye_{pool.situation.bye_to}"
    if queue[0] != usual_bye_queue(pool)[0]:
        why = "bye_not_leader"
    trial = match(pool.without([resting.id]), coster)
    if trial.strain or (shun_repeats and trial.repeats):
        other = pool.players[least_harmful_bye(pool, queue, shun_repeats)]
        if other is not resting:
            resting, why = other, "bye_moved"
            trial = match(pool.without([resting.id]), coster)
    trial.placed.append((Wish(resting.id, None, (why, {})), []))
    return trial


def playing_for_first(pool: Unpaired) -> list[bool]:
    """Who is less than a win from the lead as the last round begins, and so must not be handed the event by a bye."""
    situation = pool.situation
    if not situation.is_last_round or not situation.source:
        return [False] * len(pool.players)
    best = max(player.half_wins - player.credit for player in situation.players)
    return [best - (player.half_wins - player.credit) < 2 for player in pool.players]


def bye_queue(pool: Unpaired) -> list[int]:
    return sorted(usual_bye_queue(pool), key=playing_for_first(pool).__getitem__)


def usual_bye_queue(pool: Unpaired) -> list[int]:
    order = list(range(len(pool.players)))[:: 1 if pool.situation.bye_to == "highest" else -1]
    return order if pool.situation.bye_to == "last" else sorted(order, key=lambda at: pool.players[at].byes)


def least_harmful_bye(pool: Unpaired, queue: list[int], shun_repeats: bool) -> int:
    """The first in the queue whose rest leaves the others best off, found by matching with the bye as a player."""
    size = len(queue)

    def for_resting(costs: Sequence[int] | Matrix) -> Matrix:
        table = np.zeros((size + 1,) * 2, np.int16)
        table[size, :size] = table[:size, size] = costs
        return table

    aims = [np.pad(pool.strain, (0, 1)), for_resting(playing_for_first(pool))]
    if shun_repeats and pool.situation.bye_to != "last":
        aims += [for_resting([player.byes for player in pool.players]), np.pad(pool.repeats, (0, 1))]
    pairs = cheapest_matching(tiered(*aims, for_resting(np.argsort(queue))))
    return next(one for one, other in pairs if other == size)


def match(pool: Unpaired, coster: Coster) -> Trial:
    if not pool.players:
        return Trial([], 0, 0)
    aims, why = coster(pool)
    pairs = cheapest_matching(tiered(pool.strain, *aims))
    placed = []
    for i, j in pairs:
        first, *more = why(i, j)
        placed.append((Wish(pool.players[i].id, pool.players[j].id, first), more))
    return Trial(placed, sum(int(pool.strain[pair]) for pair in pairs), sum(int(pool.met[pair]) for pair in pairs))
