"""A tsh division's players and results, as the pairing methods take them."""

from typing import Any

from pairing.field import Contestant, RoundResult, Situation
from pairing.methods import METHODS, schedule_start
from pairing.situations import situation_for, source_round
from tournaments.formats.tsh import TshDivision, TshError, TshPlayer


def ranked(division: TshDivision, source: int) -> list[Contestant]:
    """In tsh's order: wins, fewer losses, spread, rating. Repeats, byes and starts count every round that is paired."""
    paired = division.rounds

    def standing(player: TshPlayer) -> tuple[tuple[int, ...], Contestant]:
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


def require_scores(division: TshDivision, source: int) -> None:
    for player in division.players:
        for each in division.outcomes(player):
            if each.round <= source and each.opponent and player.score(each.round) is None:
                reason = f"{player.name} has no score for round {each.round}; enter it, or pair with --lag"
                raise TshError(reason, player.line)


def results_in(division: TshDivision, number: int) -> tuple[RoundResult, ...]:
    return tuple(
        RoundResult(player.number, outcome.half_wins, outcome.spread, not outcome.opponent, outcome.opponent or None)
        for player in division.players
        for outcome in division.outcomes(player)
        if outcome.round == number and outcome.half_wins is not None
    )


def next_round(
    division: TshDivision, method: str, *, lag: int = 0, since: int | None = None, **facts: Any
) -> Situation:
    """`since` is the round in which a schedule began: by default the first, but for quads this one."""
    number, traits = division.rounds + 1, METHODS[method]
    since = min(since or (number if traits.ranks_once else 1), number)
    methods = [""] * (since - 1) + [method] * (number - since + 1)
    start = schedule_start(methods)
    require_scores(division, source_round(methods, lag))
    if traits.span > 1:
        began = ranked(division, start - 1 if traits.needs_results else 0)
        roster = [player.id for player in began if player.active or division.players[player.id - 1].opponent(start)]
    else:
        roster = [player.number for player in division.players if not player.is_withdrawn or any(player.opponents)]
    if traits.is_bracket:
        facts["results"] = tuple(results_in(division, played) for played in range(start, number))
    return situation_for(methods, lag, lambda source: ranked(division, source), roster=tuple(roster), **facts)
