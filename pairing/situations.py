"""Building what a round is paired from, for a stored division and for a tsh file alike."""

from collections.abc import Callable, Sequence
from typing import Any

from pairing.field import Contestant, Situation
from pairing.methods import METHODS, schedule_start


def source_round(methods: Sequence[str], lag: int) -> int:
    """The round whose standings the last of these rounds is paired from; 0 for the seeding."""
    method = METHODS[methods[-1]]
    if not method.needs_results:
        return 0
    if method.ranks_once:
        return schedule_start(methods) - 1
    return max(len(methods) - 1 - (lag if "lag" in method.settings else 0), 0)


def situation_for(
    methods: Sequence[str], lag: int, field_after: Callable[[int], Sequence[Contestant]], **facts: Any
) -> Situation:
    """For the last of these rounds. A schedule starts from the present field, unless `facts` give its roster."""
    name, number, source = methods[-1], len(methods), source_round(methods, lag)
    method, field = METHODS[name], list(field_after(source))
    if method.simulates:
        field = [player._replace(half_wins=player.half_wins - player.credit, credit=0) for player in field]
        field.sort(key=lambda player: (-player.half_wins, -player.spread))
    if method.span > 1:
        roster = tuple(player.id for player in field if player.active)[: facts.get("bracket_size")]
        facts = {"turn": number - schedule_start(methods), "roster": roster} | facts
    elif method.is_fixed:
        facts = {"turn": methods[:-1].count(name), "roster": tuple(player.id for player in field)} | facts
    return Situation(field=tuple(field), method=name, number=number, source=source, **facts)
