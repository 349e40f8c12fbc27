"""What a round is paired from."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tournaments.models import Division, PairRule, Prize, Round
from tournaments.pairing.field import Contestant, PrizeClass, Situation
from tournaments.pairing.methods import METHODS, schedule_start
from tournaments.pairing.schedules import with_substitutes
from tournaments.queries.scorecards import Scorecard, results_of, scorecards
from tournaments.queries.standings import Standing, standings

NO_HIGHEST = 9999
KEPT_FOR_A_SCHEDULE = ("roster", "grouping", "match_games", "match_tie")


def methods_of(division: Division) -> list[str]:
    return list(division.rounds.values_list("method", flat=True))


def source_round(round_: Round, methods: list[str]) -> int:
    """The round whose standings this one is paired from; 0 for the seeding."""
    method = METHODS[round_.method]
    if not method.needs_results:
        return 0
    if round_.method == "quads":
        return schedule_start(methods[: round_.number]) - 1
    return max(round_.number - 1 - (round_.lag if "lag" in method.settings else 0), 0)


def contestant(row: Standing, card: Scorecard, before_round: int, source: int, since: int) -> Contestant:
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
        team=entrant.team,
        credit=credit,
    )


def field_of(division: Division, cards: Mapping[int, Scorecard], before_round: int, source: int) -> list[Contestant]:
    # Whoever left before being given a number was never part of a schedule.
    rows = [row for row in standings(cards, source) if row.entrant.number or not row.entrant.is_withdrawn]
    field = [contestant(row, cards[row.entrant.pk], before_round, source, division.repeats_since) for row in rows]
    return sorted(field, key=lambda each: (-each.half_wins, -each.spread))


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


def team_roster(division: Division, up_to: int) -> tuple[int, ...]:
    """Who had a place in the latest published round of a team round robin."""
    published = division.rounds.filter(method="team_round_robin", number__lte=up_to, state__in=Round.PUBLIC_STATES)
    latest = published.last()
    return began.roster if latest and (began := stored_input(latest)) else ()


def pairing_input(round_: Round) -> Situation:
    division, method, number = round_.division, METHODS[round_.method], round_.number
    methods, cards = methods_of(division), scorecards(division)
    source, start = source_round(round_, methods), schedule_start(methods[:number])
    field = field_of(division, cards, number, source)
    if round_.method == "contender":  # It is about the prizes, so only real wins count.
        field = [each._replace(half_wins=each.half_wins - each.credit, credit=0) for each in field]
        field.sort(key=lambda each: (-each.half_wins, -each.spread))
    facts: dict[str, Any] = {name: getattr(round_, name) for name in method.settings if name != "lag"}
    if method.span > 1:
        facts |= {"turn": number - start, "roster": tuple(each.id for each in field if each.active)}
        if start < number and (began := stored_input(division.rounds.get(number=start))):
            facts |= {name: getattr(began, name) for name in KEPT_FOR_A_SCHEDULE}
    elif method.is_fixed:
        facts |= {"turn": methods[: number - 1].count(round_.method), "roster": tuple(each.id for each in field)}
    if round_.method == "team_round_robin" and (roster := team_roster(division, number)):
        facts["roster"] = with_substitutes(roster, field)
    if round_.method == "elimination":
        facts["results"] = results_of(cards, range(start, number))
    if not method.is_fixed:
        rules = [each for each in division.pair_rules.all() if each.round in (None, number)]
        facts |= {
            kind: tuple((each.one_id, each.other_id) for each in rules if each.kind == kind)
            for kind in PairRule.Kind.values
        }
        facts |= {name: getattr(division, name) for name in ("bye_to", "no_rematch", "teams_apart")}
    if method.minds_prizes and source:
        facts["gibson_rule"] = division.gibson_rule
    if method.minds_prizes and (source or round_.method == "contender"):
        facts["rounds"] = len(methods)
        facts["bands"], facts["classes"] = prizes_of(division)
    seed = division.tournament.seed
    return Situation(field=tuple(field), method=round_.method, seed=seed, number=number, source=source, **facts)


def stored_input(round_: Round) -> Situation | None:
    """None for a round that was not paired here, such as an imported one."""
    return Situation.from_data(round_.paired_from["situation"]) if round_.paired_from else None


def is_out_of_date(round_: Round) -> bool:
    """A draft, if anything it was paired from has changed. A published round, if wins or the order have."""
    if not round_.paired_from:
        return not round_.is_published
    now, then = pairing_input(round_), round_.paired_from["situation"]
    if not round_.is_published:
        return bool(json.loads(json.dumps(now.as_data())) != then)
    before = Situation.from_data(then)
    both = {each.id for each in now.field} & {each.id for each in before.field}
    now, before = (replace(each, field=tuple(one for one in each.field if one.id in both)) for each in (now, before))
    return [each[:2] for each in now.field] != [each[:2] for each in before.field]
