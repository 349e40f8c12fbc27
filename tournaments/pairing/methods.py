"""The methods by name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tournaments.pairing.choosing import Coster, Pool, Wish, bye_queue, choose, ids_in, open_pool
from tournaments.pairing.contenders import contender_round
from tournaments.pairing.costs import hill_costs, random_costs, swiss_costs
from tournaments.pairing.elimination import elimination
from tournaments.pairing.field import Draw, Progress, Situation, Unpairable, unwatched
from tournaments.pairing.gibson import gibson_notices, gibson_wishes
from tournaments.pairing.schedules import QUAD_ROUNDS, quad_wishes, round_robin, team_round_robin


def by_standings(situation: Situation, coster: Coster, wished: Callable[[Pool], Sequence[Wish]] | None = None) -> Draw:
    pool = open_pool(situation)
    wishes = gibson_wishes(pool)
    if wished:
        wishes += wished(pool.without(ids_in(wishes)))
    draw = choose(pool, coster, wishes, shun_repeats=coster is swiss_costs)
    draw.notices = gibson_notices(situation)
    return draw


def factor_wishes(pool: Pool) -> list[Wish]:
    factor = min(pool.situation.factor, len(pool.players) // 2)
    return [
        Wish(
            pool.players[at].id,
            pool.players[at + factor].id,
            ("factor", {"factor": factor, "upper": pool.ranks[at] + 1, "lower": pool.ranks[at + factor] + 1}),
        )
        for at in range(factor)
    ]


def in_groups(situation: Situation, _progress: Progress) -> Draw:
    """Latecomers, and those whose opponent has left, are paired Swiss among themselves."""
    pool, wishes = open_pool(situation), quad_wishes(situation)
    draw = choose(pool, swiss_costs, wishes)
    if len(pool.players) % 2 == 0 or situation.bye_to == "last":
        return draw
    # Someone who is left over alone would win every round by a bye, so they take the game of whoever is due one.
    due = pool.players[bye_queue(pool)[0]]
    left_over = set(draw.byes) - {wish.one for wish in wishes if wish.other is None}
    if any(each.id in left_over and each.byes > due.byes for each in pool.players):
        return choose(pool, swiss_costs, [Wish(due.id, None, (f"bye_{situation.bye_to}", {})), *wishes])
    return draw


def by_hand(situation: Situation, _progress: Progress) -> Draw:
    pool = open_pool(situation)
    draw = choose(pool, swiss_costs, shun_repeats=True)
    if pool.players:
        draw.notices = [("rest_swiss", {"count": len(pool.players)})]
    return draw


@dataclass(frozen=True, slots=True)
class Method:
    pair: Callable[[Situation, Progress], Draw]
    needs_results: bool = True
    # Nothing is chosen, so limits and forced pairs do not apply, and latecomers have no place.
    is_fixed: bool = False
    minds_prizes: bool = False
    # For how many rounds in a row it keeps the roster of the first.
    span: int = 1
    settings: tuple[str, ...] = ("lag", "repeat_limit")  # Those of a round that mean something to it.


EVERY_ROUND = 10**6
METHODS = {
    "swiss": Method(lambda situation, _: by_standings(situation, swiss_costs), minds_prizes=True),
    "koth": Method(lambda situation, _: by_standings(situation, hill_costs), minds_prizes=True),
    "factor": Method(
        lambda situation, _: by_standings(situation, swiss_costs, factor_wishes),
        minds_prizes=True,
        settings=("lag", "repeat_limit", "factor"),
    ),
    "contender": Method(contender_round, minds_prizes=True, settings=("lag", "repeat_limit", "control_loss")),
    "random": Method(
        lambda situation, _: choose(open_pool(situation), random_costs, shun_repeats=True),
        needs_results=False,
        settings=("repeat_limit",),
    ),
    "fontes": Method(in_groups, needs_results=False, span=QUAD_ROUNDS, settings=("repeat_limit", "grouping")),
    "quads": Method(in_groups, span=QUAD_ROUNDS, settings=("repeat_limit", "grouping")),
    "round_robin": Method(
        lambda situation, _: round_robin(situation), needs_results=False, is_fixed=True, settings=("match_games",)
    ),
    "team_round_robin": Method(
        lambda situation, _: team_round_robin(situation), needs_results=False, is_fixed=True, settings=()
    ),
    "elimination": Method(
        lambda situation, _: elimination(situation),
        is_fixed=True,
        span=EVERY_ROUND,
        settings=("match_games", "match_tie"),
    ),
    "manual": Method(by_hand),
}


def pair(situation: Situation, progress: Progress = unwatched) -> Draw:
    if len(situation.players) < 2:
        raise Unpairable("too_few_players")
    return METHODS[situation.method].pair(situation, progress)


def schedule_start(methods: Sequence[str]) -> int:
    """The round in which the last of these rounds' schedule began, counting from 1."""
    run = next((back for back, method in enumerate(reversed(methods)) if method != methods[-1]), len(methods))
    return len(methods) - (run - 1) % METHODS[methods[-1]].span
