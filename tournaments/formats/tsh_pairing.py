"""What the next round of a tsh division is paired from."""

from typing import Any

from tournaments.formats.tsh import Division, Player, TshError
from tournaments.pairing.field import Contestant, Result, Situation
from tournaments.pairing.methods import METHODS
from tournaments.pairing.schedules import QUAD_ROUNDS


def ranked(division: Division, source: int) -> list[Contestant]:
    """In tsh's order: wins, fewer losses, spread, rating. Repeats, byes and starts count every round that is paired."""
    paired = division.rounds

    def standing(player: Player) -> tuple[tuple[int, ...], Contestant]:
        outcomes = [each for each in division.outcomes(player) if each.round <= paired]
        counted = [each for each in outcomes if each.round <= source]
        decided = [each.half_wins for each in counted if each.half_wins is not None]
        spread = sum(each.spread + (player.figure("penalty", each.round) or 0) for each in counted)
        contestant = Contestant(
            id=player.number,
            half_wins=sum(decided),
            opponents=tuple(each.opponent for each in outcomes if each.opponent),
            firsts=sum(each.started is True for each in outcomes),
            seconds=sum(each.started is False for each in outcomes),
            # A bye worth nothing is a round that was missed.
            byes=sum(not each.opponent and (each.spread != 0 or player.score(each.round) is None) for each in outcomes),
            active=not player.is_withdrawn,
            spread=spread,
            rating=player.rating or None,
            team=player.team,
        )
        return (-sum(decided), len(decided), -spread, -player.rating, player.number), contestant

    return [contestant for _key, contestant in sorted(map(standing, division.players))]


def require_scores(division: Division, source: int) -> None:
    for player in division.players:
        for each in division.outcomes(player):
            if each.round <= source and each.opponent and player.score(each.round) is None:
                reason = f"{player.name} has no score for round {each.round}; enter it, or pair with --lag"
                raise TshError(reason, player.line)


def next_round(
    division: Division, method: str, *, lag: int = 0, since: int | None = None, **settings: Any
) -> Situation:
    """`since` is the round in which a schedule began: by default the first, but for quads this one."""
    number, kind = division.rounds + 1, METHODS[method]
    start = min(since or (number if method == "quads" else 1), number)
    if kind.span == QUAD_ROUNDS:
        start += (number - start) // QUAD_ROUNDS * QUAD_ROUNDS
    source = max(number - 1 - lag, 0) if kind.needs_results else 0
    if method == "quads":
        source = start - 1
    require_scores(division, source)
    if kind.span > 1:
        began = ranked(division, start - 1 if kind.needs_results else 0)
        roster = [each.id for each in began if each.active or division.players[each.id - 1].opponent(start)]
    else:
        roster = [each.number for each in division.players if not each.is_withdrawn or any(each.opponents)]
    results: dict[int, list[Result]] = {round_: [] for round_ in range(start, number) if method == "elimination"}
    for player in division.players if results else ():
        for each in division.outcomes(player):
            if each.round in results and each.half_wins is not None:
                result = Result(player.number, each.half_wins, each.spread, not each.opponent, each.opponent or None)
                results[each.round].append(result)
    return Situation(
        field=tuple(ranked(division, source)),
        method=method,
        number=number,
        source=source,
        turn=number - start,
        roster=tuple(roster),
        results=tuple(map(tuple, results.values())),
        **settings,
    )
