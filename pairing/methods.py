"""The methods by name. Other code asks for a method's traits, and never tests for its name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from pairing.choosing import Coster, Unpaired, Wish, bye_queue, choose, ids_in, open_pool
from pairing.contenders import contender_round
from pairing.costs import hill_costs, random_costs, swiss_costs
from pairing.elimination import elimination
from pairing.field import Draw, Progress, Situation, Unpairable, unwatched
from pairing.gibson import gibson_notices, gibson_wishes
from pairing.schedules import QUAD_ROUNDS, quad_wishes, round_robin, team_round_robin
from text.translation import gettext_noop as _


def by_standings(
    situation: Situation, coster: Coster, wished: Callable[[Unpaired], Sequence[Wish]] | None = None
) -> Draw:
    pool = open_pool(situation)
    wishes = gibson_wishes(pool)
    if wished:
        wishes += wished(pool.without(ids_in(wishes)))
    draw = choose(pool, coster, wishes, shun_repeats=coster is swiss_costs)
    draw.notices = gibson_notices(situation)
    return draw


def factor_wishes(pool: Unpaired) -> list[Wish]:
    factor = min(pool.situation.factor, len(pool.players) // 2)
    return [
        Wish(
            pool.players[at].id,
            pool.players[at + factor].id,
            ("factor", {"factor": factor, **pool.places_of(at, at + factor)}),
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
    if any(player.id in left_over and player.byes > due.byes for player in pool.players):
        return choose(pool, swiss_costs, [Wish(due.id, None, (f"bye_{situation.bye_to}", {})), *wishes])
    return draw


def with_play_off(situation: Situation, _progress: Progress) -> Draw:
    """The bracket has the first tables. Those below its cut are paired Swiss among themselves."""
    draw = elimination(situation)
    # The bracket's players stand first, as they do in the standings.
    above = [player._replace(active=False) for player in situation.field if player.id in situation.roster]
    below = [player for player in situation.field if player.id not in situation.roster]
    rest = replace(situation, field=(*above, *below), forced=())
    if situation.bracket_size and len(rest.players) > 1:
        swiss = choose(open_pool(rest), swiss_costs, shun_repeats=True)
        draw = Draw(draw.games + swiss.games, draw.byes + swiss.byes, draw.why | swiss.why)
    if not draw.games and not draw.byes:
        raise Unpairable("bracket_over")
    return draw


def by_hand(situation: Situation, _progress: Progress) -> Draw:
    pool = open_pool(situation)
    draw = choose(pool, swiss_costs, shun_repeats=True)
    if pool.players:
        draw.notices = [("rest_swiss", {"count": len(pool.players)})]
    return draw


@dataclass(frozen=True, slots=True)
class Method:
    title: str
    meaning: str
    pair: Callable[[Situation, Progress], Draw]
    needs_results: bool = True
    # Nothing is chosen, so limits and forced pairs do not apply, and latecomers have no place.
    is_fixed: bool = False
    is_all_play_all: bool = False
    is_by_teams: bool = False
    is_bracket: bool = False  # Losers drop out, and a bye is worth nothing.
    is_by_hand: bool = False
    minds_prizes: bool = False
    simulates: bool = False  # It plays the event out, so it needs the number of rounds, and counts only real wins.
    ranks_once: bool = False  # All the rounds of its span go by the standings from before the first.
    # For how many rounds in a row it keeps the roster of the first.
    span: int = 1
    settings: tuple[str, ...] = ("lag", "repeat_limit")  # Those of a round that mean something to it.


EVERY_ROUND = 10**6
METHODS = {
    "swiss": Method(
        _("Swiss"),
        _("Players meet others with the same number of wins, whom they have not played."),
        lambda situation, _: by_standings(situation, swiss_costs),
        minds_prizes=True,
    ),
    "round_robin": Method(
        _("Round robin"),
        _("Players meet each other in turn, so with enough rounds everyone meets everyone."),
        lambda situation, _: round_robin(situation),
        needs_results=False,
        is_fixed=True,
        settings=("match_games",),
        is_all_play_all=True,
    ),
    "koth": Method(
        _("King of the hill"),
        _("First plays second, third plays fourth, and so on, even if they have met."),
        lambda situation, _: by_standings(situation, hill_costs),
        minds_prizes=True,
    ),
    "contender": Method(
        _("Contenders"),
        _("Those who can still win a prize play each other."),
        contender_round,
        minds_prizes=True,
        settings=("lag", "repeat_limit", "control_loss"),
        simulates=True,
    ),
    "fontes": Method(
        _("Opening groups (Fontes)"),
        _("Balanced groups of four play each other, so nobody waits for results."),
        in_groups,
        needs_results=False,
        span=QUAD_ROUNDS,
        settings=("repeat_limit", "grouping"),
    ),
    "quads": Method(
        _("Quads"),
        _("Groups of four, made from the standings, play each other."),
        in_groups,
        span=QUAD_ROUNDS,
        settings=("repeat_limit", "grouping"),
        ranks_once=True,
    ),
    "factor": Method(
        _("Factor"),
        _("The leaders meet those a set number of places below. The rest are paired Swiss."),
        lambda situation, _: by_standings(situation, swiss_costs, factor_wishes),
        minds_prizes=True,
        settings=("lag", "repeat_limit", "factor"),
    ),
    "random": Method(
        _("Random"),
        _("Opponents are drawn by lot, avoiding repeats."),
        lambda situation, _: choose(open_pool(situation), random_costs, shun_repeats=True),
        needs_results=False,
        settings=("repeat_limit",),
    ),
    "team_round_robin": Method(
        _("Team round robin"),
        _("Everyone meets every player of the other teams."),
        lambda situation, _: team_round_robin(situation),
        needs_results=False,
        is_fixed=True,
        settings=(),
        is_by_teams=True,
    ),
    "elimination": Method(
        _("Elimination"),
        _("The loser of each match is out."),
        with_play_off,
        is_fixed=True,
        span=EVERY_ROUND,
        settings=("match_games", "match_tie", "bracket_size", "third_place"),
        is_bracket=True,
    ),
    "manual": Method(
        _("Manual"),
        _("You choose the pairs."),
        by_hand,
        is_by_hand=True,
    ),
}
BRACKETS = [name for name, method in METHODS.items() if method.is_bracket]
BY_TEAMS = [name for name, method in METHODS.items() if method.is_by_teams]


def pair(situation: Situation, progress: Progress = unwatched) -> Draw:
    if len(situation.players) < 2:
        raise Unpairable("too_few_players")
    return METHODS[situation.method].pair(situation, progress)


def schedule_start(methods: Sequence[str]) -> int:
    """The round in which the last of these rounds' schedule began, counting from 1."""
    run = next((back for back, method in enumerate(reversed(methods)) if method != methods[-1]), len(methods))
    return len(methods) - (run - 1) % METHODS[methods[-1]].span
