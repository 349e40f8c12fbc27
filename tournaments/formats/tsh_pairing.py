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
        outcomes = [outcome for outcome in division.outcomes(player) if outcome.round <= paired]
        counted = [outcome for outcome in outcomes if outcome.round <= source]
        decided = [outcome.half_wins for outcome in counted if outcome.half_wins is not None]
        spread = sum(outcome.spread + (player.figure("penalty", outcome.round) or 0) for outcome in counted)
        contestant = Contestant(
            id=player.number,
            half_wins=sum(decided),
            opponents=tuple(outcome.opponent for outcome in outcomes if outcome.opponent),
            firsts=sum(outcome.started is True for outcome in outcomes),
            seconds=sum(outcome.started is False for outcome in outcomes),
            # A bye worth nothing is a round that was missed.
            byes=sum(
                not outcome.opponent and (outcome.spread != 0 or player.score(outcome.round) is None)
                for outcome in outcomes
            ),
            active=not player.is_withdrawn,
            spread=spread,
            rating=player.rating or None,
            team=player.team,
        )
        return (-sum(decided), len(decided), -spread, -player.rating, player.number), contestant

    return [contestant for _key, contestant in sorted(map(standing, division.players))]


def require_scores(division: TshDivision, source: int) -> None:
    for player in division.players:
        for outcome in division.outcomes(player):
            if outcome.round <= source and outcome.opponent and player.score(outcome.round) is None:
                reason = f"{player.name} has no score for round {outcome.round}; enter it, or pair with --lag"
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
