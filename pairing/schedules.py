"""Schedules that are fixed in advance: round robins of players, of teams and of small groups."""

import itertools
from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from pairing.choosing import Wish
from pairing.costs import lots
from pairing.field import Contestant, Draw, Situation, Unpairable

T = TypeVar("T")
QUAD_ROUNDS = 3
QUAD_ORDER = (((0, 3), (1, 2)), ((2, 0), (3, 1)), ((0, 1), (2, 3)))


def fixtures(members: Sequence[T], turn: int) -> list[tuple[T | None, T | None]]:
    """The circle method, starter first. Every second cycle reverses the starts."""
    seats = [*members, *[None] * (len(members) % 2)]
    last = len(seats) - 1
    cycle, turn = divmod(turn, last)
    meeting = [(turn, last) if turn % 2 == 0 else (last, turn)]
    for step in range(1, (last + 1) // 2):
        ahead, behind = (turn + step) % last, (turn - step) % last
        meeting.append((ahead, behind) if step % 2 else (behind, ahead))
    return [(seats[other], seats[one]) if cycle % 2 else (seats[one], seats[other]) for one, other in meeting]


def roster_of(situation: Situation) -> tuple[int, ...]:
    return situation.roster or tuple(player.id for player in situation.players)


def round_robin_turn(match_games: Sequence[int]) -> int:
    """The last of these rounds' `turn`, as if the earlier ones had had matches as long as its own."""
    matches = leg = 0
    for length, next_length in itertools.pairwise(match_games):
        leg += 1
        if leg >= min(length, next_length):
            matches, leg = matches + 1, 0
    return matches * match_games[-1] + leg


def round_robin(situation: Situation) -> Draw:
    """Those who have withdrawn keep their place, and whoever is due to meet them has a bye."""
    present = {player.id for player in situation.players}
    seats = [player if player in present else None for player in roster_of(situation)]
    turn, leg = divmod(situation.turn, situation.match_games)
    draw = Draw()
    for one, other in fixtures(seats, turn):
        draw.add(*((other, one) if leg % 2 else (one, other)), ("scheduled", {"turn": situation.turn + 1}))
    return draw


def team_round_robin(situation: Situation) -> Draw:
    """Two teams meet in as many rounds as the largest team has players, so that everyone meets the whole other team.

    Those rounds come together, unless the number of teams is odd: then the team that sits out changes every round.
    """
    known = {player.id: player for player in situation.field}
    teams: dict[str, list[int | None]] = {}
    for player in (known[player] for player in roster_of(situation)):
        if player.team:
            teams.setdefault(player.team, []).append(player.id if player.active else None)
    if len(teams) < 2 or any(not player.team for player in situation.players):
        raise Unpairable("teams_needed")
    size = max(map(len, teams.values()))
    is_odd = len(teams) % 2 == 1
    meetings = len(teams) if is_odd else len(teams) - 1
    cycle, played = divmod(situation.turn, meetings * size)
    if is_odd and situation.teams_rest_in_turn:
        turn, fixture = divmod(played, meetings)
    else:
        fixture, turn = divmod(played, size)
    draw = Draw()
    for names in fixtures(list(teams), fixture):
        home, away = ([*(teams[name] if name else ()), *[None] * size] for name in names)
        for seat in range(size):
            # Two teams split an odd last round's starts. More teams even theirs out by being home and away in turn.
            is_split = len(teams) == 2 and size % 2 and turn == size - 1
            home_starts = (cycle + (seat if is_split else turn)) % 2 == 0
            one, other = home[seat], away[(seat + turn) % size]
            draw.add(*((one, other) if home_starts else (other, one)), ("scheduled", {"turn": situation.turn + 1}))
    return draw


def with_substitutes(roster: Sequence[int], field: Sequence[Contestant]) -> tuple[int, ...]:
    """Whoever is new fills a short team, or else takes the place of a team-mate who has withdrawn."""
    known, seated = {player.id: player for player in field}, set(roster)
    seats = [known[player] for player in roster if player in known]
    sizes = Counter(seat.team for seat in seats if seat.team)
    for new in (player for player in field if player.active and player.id not in seated):
        left = [at for at, seat in enumerate(seats) if seat.team == new.team and not seat.active]
        if left and sizes[new.team] == max(sizes.values(), default=0):
            seats[left[0]] = new
        else:
            seats.append(new)
            sizes[new.team] += 1
    return tuple(seat.id for seat in seats)


def quads(roster: Sequence[int], grouping: str, seed: int = 0) -> list[list[int]]:
    """Groups of four. What is left over makes one group of 3, 5 or 6."""
    size = len(roster)
    spare = (0, 5, 6, 3)[size % 4]
    if size <= spare:
        return [list(roster)]
    if grouping == "ranked":
        return [list(roster[at : at + 4]) for at in range(0, size - spare, 4)] + [list(roster[-spare:])] * bool(spare)
    slices = spare + spare % 2  # A group with a bye leaves out the top slice.
    taken = {(2 * part + 1) * size // (2 * slices) for part in range(spare % 2, slices)}
    rest = [player for at, player in enumerate(roster) if at not in taken]
    count = len(rest) // 4
    quarters = [rest[part * count : (part + 1) * count] for part in range(4)]
    if grouping == "snake":
        quarters[1].reverse()
        quarters[3].reverse()
    elif grouping == "random":
        drawn = dict(zip(rest, lots(seed, 0, len(rest)).tolist(), strict=True))
        quarters = [sorted(quarter, key=drawn.__getitem__) for quarter in quarters]
    groups = [list(group) for group in zip(*quarters, strict=True)]
    return groups + [[roster[at] for at in sorted(taken)]] * bool(spare)


def quad_wishes(situation: Situation) -> list[Wish]:
    turn = situation.turn % QUAD_ROUNDS
    wishes = []
    for number, group in zip(itertools.count(1), quads(roster_of(situation), situation.grouping, situation.seed)):
        why = ("group", {"group": number, "turn": turn + 1})
        games = [(group[i], group[j]) for i, j in QUAD_ORDER[turn]] if len(group) == 4 else fixtures(group, turn)
        for game in games:
            one, *other = (player for player in game if player is not None)
            wishes.append(Wish(one, other[0] if other else None, why, keeps_start=situation.source == 0))
    return wishes
