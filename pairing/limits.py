"""Who has met, who may not, and how a set of games measures up."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from pairing.field import Clause, Contestant, Situation
from pairing.matching import Matrix


def meetings(players: Sequence[Contestant]) -> Matrix:
    index = {player.id: at for at, player in enumerate(players)}
    size = len(players)
    cells = [
        at * size + index[other] for at, player in enumerate(players) for other in player.opponents if other in index
    ]
    met = np.zeros(size * size, np.int16)
    np.add.at(met, np.array(cells, np.intp), np.int16(1))
    table: Matrix = met.reshape(size, size)
    return np.maximum(table, table.T)


def just_met(one: Contestant, other: Contestant) -> bool:
    return one.opponents[-1:] == (other.id,) and other.opponents[-1:] == (one.id,)


def rematches(players: Sequence[Contestant]) -> Matrix:
    index = {player.id: at for at, player in enumerate(players)}
    last = np.zeros((len(players),) * 2, bool)
    for at, player in enumerate(players):
        if player.opponents and player.opponents[-1] in index:
            last[at, index[player.opponents[-1]]] = True
    return last & last.T


def strain(situation: Situation, players: Sequence[Contestant], met: Matrix) -> Matrix:
    """How far each pair would go beyond the director's limits; 0 for a pair that is allowed."""
    beyond = np.zeros(met.shape, np.int16)
    if situation.repeat_limit is not None:
        beyond += np.maximum(met - situation.repeat_limit, 0) ** 2
    if situation.no_rematch:
        beyond += rematches(players)
    if situation.teams_apart:
        teams = defaultdict(list)
        for at, player in enumerate(players):
            if player.team:
                teams[player.team].append(at)
        for members in teams.values():
            beyond[np.ix_(members, members)] += 2
    index = {player.id: at for at, player in enumerate(players)}
    for one, other in situation.forbidden:
        if one in index and other in index:
            beyond[[index[one], index[other]], [index[other], index[one]]] += 4
    np.fill_diagonal(beyond, 0)
    return beyond


def breaches(situation: Situation, games: Sequence[tuple[int, int]]) -> list[Clause]:
    """The limits that a round's games break. A pair that the director forced may be a repeat."""
    known = {player.id: player for player in situation.field}
    forbidden, forced = set(map(frozenset, situation.forbidden)), set(map(frozenset, situation.forced))
    found: list[Clause] = []
    for game in games:
        if not all(player in known for player in game):
            continue
        one, other = known[game[0]], known[game[1]]
        who, met = {"one": one.id, "other": other.id}, one.opponents.count(other.id)
        if frozenset(game) not in forced:
            if situation.repeat_limit is not None and met > situation.repeat_limit:
                found.append(("over_limit", {**who, "met": met, "limit": situation.repeat_limit}))
            if situation.no_rematch and just_met(one, other):
                found.append(("rematch", who))
        if situation.teams_apart and one.team and one.team == other.team:
            found.append(("team_mates", who))
        if frozenset(game) in forbidden:
            found.append(("forbidden", who))
    return found + unforced(situation, games)


def unforced(situation: Situation, games: Sequence[tuple[int, int]]) -> list[Clause]:
    """The games and byes that the director fixed for players who are here, and that the round does not have."""
    here = {player.id for player in situation.players}
    opponents = dict(games) | {second: first for first, second in games}
    return [
        ("bye_not_given", {"one": one}) if other is None else ("not_meeting", {"one": one, "other": other})
        for one, other in situation.forced
        if one in here and (other is None or other in here) and opponents.get(one) != other
    ]


@dataclass(frozen=True, slots=True)
class Summary:
    repeats: int
    uneven_games: int  # Between players on different wins.
    widest_gap: int  # In half-wins.
    unbalanced: int  # Players whose firsts and seconds will be two or more apart.


def summary(situation: Situation, games: Iterable[tuple[int, int]]) -> Summary:
    known = {player.id: player for player in situation.field}
    pairs = [(known[one], known[other]) for one, other in games if one in known and other in known]
    gaps = [abs(one.half_wins - other.half_wins) for one, other in pairs]
    leans = [
        player.firsts - player.seconds + turn for pair in pairs for player, turn in zip(pair, (1, -1), strict=True)
    ]
    repeats = sum(other.id in one.opponents for one, other in pairs)
    return Summary(repeats, sum(map(bool, gaps)), max(gaps, default=0), sum(abs(lean) > 1 for lean in leans))
