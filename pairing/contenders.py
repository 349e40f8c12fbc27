"""Contender pairing: those who can still win a prize play each other, as found by simulation."""

from dataclasses import dataclass, replace

import numpy as np

from pairing.choosing import Costing, Unpaired, Wish, bye_queue, choose, ids_in, open_pool
from pairing.costs import passed_over
from pairing.field import Clause, Draw, Progress, Situation, Unpairable
from pairing.gibson import can_catch, gibson_notices, gibson_wishes, gibsonized
from pairing.limits import rematches
from pairing.matching import Matrix
from pairing.simulation import Charge, Simulation, runs_for

HOPEFUL_PERCENT = {1: 10, 2: 10, 3: 5, 4: 2}  # By rounds left; 1 beyond these.
CONTROL_LOST = 0.25
MOST_CHARGERS = 12
IDLE_REMATCH = 10**6
MOST_MEETINGS = 8  # More cost the same.


def leading(flags: list[bool]) -> int:
    return [*flags, False].index(False)


def simulation_of(situation: Situation) -> Simulation:
    if situation.left is None:
        raise Unpairable("rounds_needed")
    players, locked = situation.players, gibsonized(situation)
    return Simulation(
        players, situation.left, situation.seed, locked=leading([player.id in locked for player in players])
    )


@dataclass(frozen=True, slots=True)
class Outlook:
    simulation: Simulation
    runs: int
    reached: Matrix  # By rank and prize place: in how many runs they finished there or higher.
    locked: frozenset[int]  # Ranks.

    @property
    def hopeful(self) -> Matrix:
        return self.reached * 100 >= HOPEFUL_PERCENT.get(self.simulation.left, 1) * self.runs

    def lowest_rivals(self) -> dict[int, int]:
        """For each rank that is hopeful of a prize, the lowest rank that is hopeful of the same place."""
        hopeful = self.hopeful
        lowest = [int(np.flatnonzero(column).max(initial=0)) for column in hopeful.T]
        ranks = np.flatnonzero(hopeful[:, -1]).tolist()
        return {rank: max(rank, lowest[min(rank, len(lowest) - 1)]) for rank in ranks if rank not in self.locked}


def outlook_of(situation: Situation, progress: Progress) -> Outlook:
    """Once with a free factor, to see how many can win; then again with the factor held to that."""
    simulation = simulation_of(situation)
    runs, places, top = runs_for(len(simulation.players), simulation.left), situation.bands[-1], simulation.locked
    [table] = simulation.tally(runs, max(places, top + 1), progress=lambda part: progress(0.45 * part))
    if top < table.shape[1]:
        ceiling = max(leading((table[top + 1 :, top] > 0).tolist()), 1)
        if (narrowed := replace(simulation, ceiling=ceiling)).factors() != simulation.factors():
            simulation = narrowed
            [table] = simulation.tally(runs, places, progress=lambda part: progress(0.45 + 0.45 * part))
    locked = gibsonized(situation)
    ranks = frozenset(rank for rank, player in enumerate(simulation.players) if player.id in locked)
    return Outlook(simulation, runs, table[:, :places].cumsum(axis=1), ranks)


def control_wishes(outlook: Outlook) -> list[Wish]:
    """Whoever needs the leader now, to keep first place in their own hands, gets the leader."""
    simulation, runs = outlook.simulation, max(outlook.runs // 20, 500)
    players = simulation.players
    if simulation.left < 2 or 0 in outlook.locked:
        return []
    wishes = []
    for rank in (np.flatnonzero(outlook.hopeful[1:, 0]) + 1).tolist()[:MOST_CHARGERS]:
        facing, apart = (
            replace(simulation, charge=Charge(rank, meets)).tally(runs, 1)[0][rank, 0] / runs for meets in (True, False)
        )
        if facing - apart >= CONTROL_LOST and (simulation.left <= 4 or facing == 1):
            facts = {"one": players[rank].id, "facing": round(100 * facing), "apart": round(100 * apart)}
            wishes = [Wish(players[0].id, players[rank].id, ("control", facts))]
            if rank <= 2:
                return wishes
            break
    if simulation.left == 2 and len(players) >= 6:
        [table] = replace(simulation, opening=3).tally(runs, 3)
        if all(100 * table[3 + place, : place + 1].sum() >= HOPEFUL_PERCENT[2] * runs for place in range(3)):
            return [Wish(players[rank].id, players[rank + 3].id, ("open_six", {})) for rank in range(3)]
    return wishes


def last_round_wishes(pool: Unpaired, outlook: Outlook) -> list[Wish]:
    """King of the hill among all who could take a prize, then among those who could win each class."""
    situation, free = pool.situation, list(pool.players)
    rank = dict(zip((player.id for player in free), pool.ranks, strict=True))
    if len(free) % 2:
        del free[bye_queue(pool)[0]]
    wishes = []
    while free and any(outlook.reached[rank[player.id], -1] for player in free):
        one, other, *free = free
        wishes.append(Wish(one.id, other.id, ("hill", {"upper": pool.places[one.id], "lower": pool.places[other.id]})))
    for prize in situation.classes:
        members = [player for player in free if prize.holds(player)]
        if len(members) < 2:
            continue
        target = members[min(prize.places, len(members)) - 1]
        for at, (one, other) in enumerate(zip(members[::2], members[1::2], strict=False)):
            if 2 * at < prize.places and can_catch(other, target, 1, situation.gibson_rule):
                wishes.append(Wish(one.id, other.id, ("class", {})))
                free = [player for player in free if player not in (one, other)]
    return wishes


def contender_costs(pool: Unpaired, outlook: Outlook, rivals: dict[int, int]) -> Costing:
    situation, ranks = pool.situation, np.array(pool.ranks, np.int64)
    places, size = outlook.reached.shape[1], len(outlook.reached)
    gaps = np.abs(ranks[:, None] - ranks)
    costs, unfair = gaps**2, np.zeros(gaps.shape, bool)
    locked, possible = np.isin(ranks, list(outlook.locked)), outlook.reached[ranks, -1] > 0
    is_late = 4 * outlook.simulation.left <= (situation.rounds or 0)
    for at, rank in enumerate(pool.ranks):
        if rank < places and not locked[at]:
            costs[at] = np.where(locked, costs[at], gaps[at] ** 3)
        if rank in rivals:
            if is_late:
                costs[at] = np.where(ranks <= rivals[rank], 2 * (rivals[rank] - ranks) ** 3, costs[at])
            unfair[at] = ranks > max(rivals[rank], rank + 1)
    costs, unfair = np.triu(costs, 1), np.triu(unfair, 1) | (locked[:, None] & (possible & ~locked))
    costs += costs.T
    costs += (2 ** np.minimum(pool.met, MOST_MEETINGS).astype(np.int64) - 1) * max(4 * size**3 // 27, 1)
    idle = ~outlook.hopeful[ranks, -1]
    costs += (rematches(pool.players) & idle & idle[:, None]) * IDLE_REMATCH

    def why(i: int, j: int) -> list[Clause]:
        upper, lower = (round(100 * outlook.reached[ranks[at], -1] / outlook.runs) for at in (i, j))
        facts = {**pool.places_of(i, j), "high": upper, "low": lower}
        code = "out_of_running" if idle[i] and idle[j] else "contenders"
        return [(code, facts), *passed_over(pool, [(i, i + 1)] if idle[i] and j != i + 1 else [])]

    return Costing([unfair | unfair.T, costs], why)


def contender_round(situation: Situation, progress: Progress) -> Draw:
    pool, outlook = open_pool(situation), outlook_of(situation, progress)
    wishes = gibson_wishes(pool)
    if situation.left == 1:
        wishes += last_round_wishes(pool.without(ids_in(wishes)), outlook)
    elif situation.control_loss:
        wishes += control_wishes(outlook)
    rivals = outlook.lowest_rivals()
    draw = choose(pool, lambda pool: contender_costs(pool, outlook, rivals), wishes)
    rank = {player.id: at for at, player in enumerate(situation.players)}
    games = [sorted(rank[player] for player in game) for game in draw.games if draw.why[game[0]][0][0] == "contenders"]
    if stranded := [upper for upper, lower in games if upper in rivals and lower > max(rivals[upper], upper + 1)]:
        # Someone was left with no rival, so let those chasing the same place reach one lower.
        short = {rivals[upper] for upper in stranded}
        rivals = {upper: lowest + (lowest in short) for upper, lowest in rivals.items()}
        draw = choose(pool, lambda pool: contender_costs(pool, outlook, rivals), wishes)
    draw.notices = gibson_notices(situation)
    return draw
