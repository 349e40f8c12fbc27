"""Gibsonization: whose prize is already certain, and whom they should play."""

from collections.abc import Callable, Sequence

from pairing.choosing import Unpaired, Wish
from pairing.field import Clause, Contestant, Situation

# The lead in spread that is safe with so many games left. With None, spread never decides.
SAFE_SPREAD: dict[str, Callable[[int], int | None]] = {
    "1000": lambda left: 1000 * left,
    "500": lambda left: 500 * left + 1,
    "older": lambda left: max(300 + 200 * left, 300 * left),
    "wins": lambda _left: None,
    "off": lambda _left: None,
}


def earned(contestant: Contestant) -> int:
    return contestant.half_wins - contestant.credit


def by_record(players: Sequence[Contestant]) -> list[Contestant]:
    return sorted(players, key=lambda player: (-earned(player), -player.spread))


def can_catch(chaser: Contestant, leader: Contestant, left: int, rule: str) -> bool:
    lead, safe = earned(leader) - earned(chaser), SAFE_SPREAD[rule](left)
    if lead == 2 * left and safe is not None:
        return leader.spread - chaser.spread < safe
    return lead <= 2 * left


def gibsonized(situation: Situation) -> dict[int, tuple[int, int]]:
    """For each player who cannot leave a band of equal prizes, its first and last place."""
    left, rule = situation.left, situation.gibson_rule
    if left is None or rule == "off":
        return {}
    ranked, locked, start = by_record(situation.players), {}, 0
    for end in situation.bands:
        for player in ranked[start:end]:
            may_fall = end < len(ranked) and can_catch(ranked[end], player, left, rule)
            may_rise = start > 0 and can_catch(player, ranked[start - 1], left, rule)
            if not may_fall and not may_rise and (start > 0 or end < len(ranked)):
                locked[player.id] = start + 1, end
        start = end
    return locked


def gibson_notices(situation: Situation) -> list[Clause]:
    return [
        ("sure_of_place" if best == worst else "sure_of_band", {"one": player, "best": best, "worst": worst})
        for player, (best, worst) in gibsonized(situation).items()
    ]


def within_reach(situation: Situation, ranked: Sequence[Contestant], places: int) -> set[int]:
    """Those who could still end among the first so many of these players."""
    if not ranked or not places:
        return set()
    last = ranked[min(places, len(ranked)) - 1]
    return {player.id for player in ranked if can_catch(player, last, situation.left or 0, situation.gibson_rule)}


def prize_hopefuls(situation: Situation) -> set[int]:
    """Everyone who could still win a prize that goes by record: a place, a class or best newcomer."""
    ranked = by_record(situation.players)
    for_a_place = within_reach(situation, ranked, situation.bands[-1])
    contests = [([player for player in ranked if prize.holds(player)], prize.places) for prize in situation.classes]
    if situation.newcomer_places:
        contests.append(([player for player in ranked if player.rating is None], situation.newcomer_places))
    hopefuls = set(for_a_place)
    for members, places in contests:
        if situation.one_prize_each:  # The prize passes down from each member who takes a place instead.
            places += min(sum(player.id in for_a_place for player in members), situation.bands[-1])
        hopefuls |= within_reach(situation, members, places)
    return hopefuls


def gibson_wishes(pool: Unpaired) -> list[Wish]:
    """They meet each other. An odd one out takes the bye, or meets someone who has no prize at stake."""
    situation, players = pool.situation, pool.players
    locked = gibsonized(situation)
    if not locked:
        return []
    hopefuls = prize_hopefuls(situation)
    waiting = [at for at, player in enumerate(players) if player.id in locked]
    others = [at for at, player in enumerate(players) if player.id not in locked]
    hopeless = {at for at in others if players[at].id not in hopefuls}
    wishes = []
    if len(waiting) % 2 and len(players) % 2:
        wishes.append(Wish(players[waiting.pop()].id, None, ("gibson_bye", {})))
    while waiting:
        at = waiting.pop(0)
        facts = {"one": players[at].id}
        if peers := [(pool.met[at, rival], rival) for rival in waiting if not pool.strain[at, rival]]:
            waiting.remove(other := min(peers)[1])
            wishes.append(Wish(players[at].id, players[other].id, ("gibson_both", {})))
        elif allowed := [other for other in others if not pool.strain[at, other]]:
            ranking = [
                (pool.met[at, rival], rival not in hopeless, rival if rival in hopeless else -rival, rival)
                for rival in allowed
            ]
            others.remove(other := min(ranking)[-1])
            code = "gibson_harmless" if other in hopeless else "gibson_lowest"
            wishes.append(Wish(players[at].id, players[other].id, (code, facts)))
    return wishes
