"""What a round is paired from."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pairing.elimination import knockout_before, planned_rule
from pairing.field import Contestant, MatchRule, PrizeClass, Situation
from pairing.methods import BY_TEAMS, schedule_start
from pairing.schedules import round_robin_turn, with_substitutes
from pairing.situations import situation_for, source_round
from tournaments.models import Division, PairRule, Prize, Round
from tournaments.standings.places import Standing, standings
from tournaments.standings.scorecards import Scorecard, published_brackets, results_of, scorecards
from tournaments.standings.teams import team_names

NO_HIGHEST = 9999


def methods_of(division: Division) -> list[str]:
    return list(division.rounds.values_list("method", flat=True))


def source_of(round_: Round, methods: list[str]) -> int:
    return source_round(methods[: round_.number], round_.lag)


def contestant(row: Standing, card: Scorecard, before_round: int, source: int, since: int, team: str) -> Contestant:
    """Wins come from the source round, but repeats, byes and starts count every round that is paired."""
    entrant = row.entrant
    lines = [line for line in card.lines if line.round < before_round]
    starts = [line.started for line in lines if line.opponent]
    credit = min(entrant.ties_for_pairing, source)
    return Contestant(
        id=entrant.pk,
        half_wins=row.half_wins + credit,
        opponents=tuple(line.opponent for line in lines if line.opponent and line.round >= since),
        firsts=sum(starts),
        seconds=starts.count(False),
        byes=len(lines) - len(starts),
        active=not entrant.is_withdrawn,
        spread=row.spread,
        rating=entrant.seed_rating,
        team=team,
        credit=credit,
    )


def field_of(division: Division, cards: Mapping[int, Scorecard], before_round: int, source: int) -> list[Contestant]:
    # Whoever left before being given a number was never part of a schedule.
    rows = [row for row in standings(cards, source) if row.entrant.number or not row.entrant.is_withdrawn]
    team_of, since = team_names(row.entrant for row in rows), division.repeats_since
    field = [
        contestant(row, cards[row.entrant.pk], before_round, source, since, team_of[row.entrant.pk]) for row in rows
    ]
    return sorted(field, key=lambda player: (-player.half_wins, -player.spread))


def prizes_of(division: Division) -> tuple[tuple[int, ...], tuple[PrizeClass, ...]]:
    """The bands of place prizes, and the classes. Prizes with no value are all different."""
    values: dict[int, Any] = {}
    classes: dict[tuple[int, int], int] = {}
    for prize in division.prizes.all():
        if prize.kind == Prize.Kind.PLACE:
            values[prize.place] = values.get(prize.place, 0) + prize.value
        elif prize.kind == Prize.Kind.CLASS:
            band = prize.low or 0, NO_HIGHEST if prize.high is None else prize.high
            classes[band] = max(classes.get(band, 1), prize.place)
    places = range(1, max(1, *values, 1) + 1)
    bands = tuple(place for place in places if not values.get(place) or values[place] != values.get(place + 1))
    return bands, tuple(PrizeClass(*band, count) for band, count in sorted(classes.items(), reverse=True))


def team_schedule(division: Division, up_to: int) -> Situation | None:
    """What the latest published round of a team round robin was paired from."""
    published = division.rounds.filter(method__in=BY_TEAMS, number__lte=up_to, state__in=Round.PUBLIC_STATES)
    latest = published.last()
    return stored_input(latest) if latest else None


def match_rules_of(rounds: Sequence[Round]) -> list[MatchRule]:
    """As planned, for the bracket that begins with the first of these rounds."""
    bracket = itertools.takewhile(lambda round_: round_.traits.is_bracket, rounds)
    return [MatchRule(round_.match_games, round_.match_tie) for round_ in bracket]


def in_its_bracket(situation: Situation, rounds: Sequence[Round], cards: Mapping[int, Scorecard]) -> Situation:
    """Add the bracket's results so far, and the rule of the stage that this round is part of."""
    earlier, division = range(rounds[0].number, situation.number), rounds[0].division_id
    bracket = published_brackets({division: earlier}).get(division) if earlier else None
    rules = tuple(bracket.rules) if bracket else ()
    for_third = tuple(bracket.for_third) if bracket and situation.third_place else ()
    situation = replace(situation, results=results_of(cards, earlier), earlier_rules=rules, earlier_for_third=for_third)
    knockout = knockout_before(situation)
    knockout.next_matches({player.id for player in situation.players})
    rule = knockout.rule if knockout.rounds_in_stage else planned_rule(match_rules_of(rounds), knockout.stage)
    third = knockout.third.players if knockout.third else ()
    return replace(situation, match_games=rule.games, match_tie=rule.tie, for_third=third)


def rules_for(round_: Round) -> dict[str, Any]:
    """The director's rules. A fixed schedule cannot keep them, but its draft must say which it breaks."""
    division = round_.division
    rules = [rule for rule in division.pair_rules.all() if rule.round in (None, round_.number)]
    facts: dict[str, Any] = {
        kind: tuple((rule.one_id, rule.other_id) for rule in rules if rule.kind == kind)
        for kind in PairRule.Kind.values
    }
    facts["teams_apart"] = division.teams_apart
    if not round_.traits.is_fixed:
        facts |= {"bye_to": division.bye_to, "no_rematch": division.no_rematch}
    return facts


def prize_facts(division: Division, rounds: int) -> dict[str, Any]:
    bands, classes = prizes_of(division)
    newcomer_places = division.prizes.filter(kind=Prize.Kind.NEWCOMER).values_list("place", flat=True)
    return {
        "rounds": rounds,
        "bands": bands,
        "classes": classes,
        "newcomer_places": max(newcomer_places, default=0),
        "one_prize_each": division.tournament.one_prize_each,
    }


def pairing_input(round_: Round) -> Situation:
    division, method, number = round_.division, round_.traits, round_.number
    rounds, cards = list(division.rounds.defer("paired_from")), scorecards(division)
    methods = [planned.method for planned in rounds[:number]]
    source, start = source_of(round_, methods), schedule_start(methods)
    field = field_of(division, cards, number, source)
    facts: dict[str, Any] = {name: getattr(round_, name) for name in method.settings if name != "lag"}
    facts |= rules_for(round_)
    if start < number and (began := stored_input(division.rounds.get(number=start))):
        facts |= {name: getattr(began, name) for name in ("roster", "grouping", "bracket_size", "third_place")}
    if method.is_all_play_all:
        lengths = [planned.match_games for planned in rounds[: number - 1] if planned.traits.is_all_play_all]
        facts["turn"] = round_robin_turn([*lengths, round_.match_games])
    if method.is_by_teams and (began := team_schedule(division, number)):
        facts |= {"roster": with_substitutes(began.roster, field), "teams_rest_in_turn": began.teams_rest_in_turn}
    if method.minds_prizes and source:
        facts["gibson_rule"] = division.gibson_rule
    if method.minds_prizes and (source or method.simulates):
        facts |= prize_facts(division, len(rounds))
    situation = situation_for(methods, round_.lag, lambda _source: field, seed=division.tournament.seed, **facts)
    return in_its_bracket(situation, rounds[start - 1 :], cards) if method.is_bracket else situation


def stored_input(round_: Round) -> Situation | None:
    """None for a round that was not paired here, such as an imported one."""
    return Situation.from_data(round_.paired_from["situation"]) if round_.paired_from else None


def is_out_of_date(round_: Round) -> bool:
    """A draft, if anything it was paired from has changed. A published round, if wins or the order have."""
    if not round_.paired_from:
        return not round_.is_published
    now, before = pairing_input(round_), Situation.from_data(round_.paired_from["situation"])
    if not round_.is_published:
        return now != before
    both = {player.id for player in now.field} & {player.id for player in before.field}
    now, before = (
        replace(situation, field=tuple(one for one in situation.field if one.id in both)) for situation in (now, before)
    )
    return [player[:2] for player in now.field] != [player[:2] for player in before.field]
