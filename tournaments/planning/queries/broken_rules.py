"""What the director has asked of a division's pairing that will not hold, in sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from pairing.elimination import planned_rule, stage_starts
from pairing.methods import schedule_start
from tournaments.models import Division, Pairing, PairRule, Round
from tournaments.planning.queries.brackets import knockout_of
from tournaments.planning.queries.pairing_input import match_rules_of
from tournaments.planning.queries.plans import planned_rounds
from tournaments.standings.teams import team_names


def unkept(division: Division) -> list[str]:
    rounds = planned_rounds(division)
    teams = Counter(filter(None, team_names(division.entrants.filter(is_withdrawn=False)).values()))
    return [
        *unkept_pair_rules(division, rounds),
        *unkept_team_rules(division, rounds, teams),
        *unkept_schedule_settings(rounds),
        *unkept_tables(division),
    ]


def unkept_pair_rules(division: Division, rounds: Sequence[Round]) -> Iterator[str]:
    rules = list(division.pair_rules.select_related("one__player", "other__player"))
    for rule in rules:
        ahead = [round_ for round_ in rounds if not round_.is_published and rule.round in (None, round_.number)]
        is_together = rule.other is None or rule.other.division_id == division.pk
        fixed = next((round_ for round_ in ahead if round_.traits.is_fixed), None)
        facts = {"pair": rule, "round": fixed.number if fixed else rule.round}
        if rule.kind == PairRule.Kind.FORCED:
            if (rule.round or 0) > len(rounds) or (ahead and (fixed or not is_together)):
                yield _("%(pair)s was fixed for round %(round)d, which can no longer take it.") % facts
            continue
        if fixed and is_together:
            yield _("%(pair)s cannot be kept apart in a fixed schedule, such as that of round %(round)d.") % facts
        for number in rounds_meeting(rule, rules):
            if rule.round in (None, number):
                yield _("%(pair)s are to be kept apart, but meet in round %(round)d.") % {**facts, "round": number}


def rounds_meeting(apart: PairRule, rules: Sequence[PairRule]) -> list[int]:
    """The rounds in which two players have an open game, or are to be given one by hand."""
    pair = {apart.one_id, apart.other_id}
    forced = [rule for rule in rules if rule.kind == PairRule.Kind.FORCED and {rule.one_id, rule.other_id} == pair]
    games = Pairing.objects.open().filter(
        Q(first=apart.one, second=apart.other) | Q(first=apart.other, second=apart.one)
    )
    return sorted({*(rule.round for rule in forced if rule.round), *games.values_list("round__number", flat=True)})


def unkept_team_rules(division: Division, rounds: Sequence[Round], teams: Counter[str]) -> Iterator[str]:
    mixing = [round_ for round_ in rounds if round_.traits.is_fixed and not round_.traits.is_by_teams]
    ahead = [round_.number for round_ in mixing if not round_.is_published]
    if ahead and division.teams_apart and teams.total() > len(teams):
        told = _("Team-mates cannot be kept apart in a fixed schedule, such as that of round %(round)d.")
        yield told % {"round": ahead[0]}
    planned = sum(round_.traits.is_by_teams for round_ in rounds)
    if len(teams) % 2 and planned % len(teams):
        told = _("The teams sit out in turn, so their byes are equal only if the rounds are a multiple of %(teams)d.")
        yield told % {"teams": len(teams)}


def unkept_schedule_settings(rounds: Sequence[Round]) -> Iterator[str]:
    """Groups and matches run over several rounds, and go by the settings of the first."""
    methods = [round_.method for round_ in rounds]
    for round_ in rounds:
        if round_.is_published or round_.traits.span == 1:
            continue
        first = rounds[schedule_start(methods[: round_.number]) - 1]
        if round_.traits.is_bracket:
            plan = match_rules_of(rounds[first.number - 1 : round_.number])
            opening = stage_starts(plan)[-1]
            first, differs = rounds[first.number - 1 + opening], plan[opening] != plan[-1]
        else:
            differs = first.grouping != round_.grouping
        if differs:
            told = _("Round %(round)d goes on with what round %(first)d began, so it takes that round's settings.")
            yield told % {"round": round_.number, "first": first.number}
    if (knockout := knockout_of(rounds)) and knockout.open_matches:
        published = sum(round_.is_published for round_ in rounds)
        plan = match_rules_of(rounds[schedule_start(methods[:published]) - 1 :])
        if planned_rule(plan, knockout.stage) != knockout.rule:
            yield _("The matches that have begun keep the settings that they began with.")


def unkept_tables(division: Division) -> Iterator[str]:
    closed = division.tournament.tables_out_of_use
    if not closed:
        return
    for entrant in division.entrants.filter(fixed_table__in=closed, is_withdrawn=False).select_related("player"):
        told = _("Table %(table)d is out of use, so %(name)s cannot have it as their fixed table.")
        yield told % {"table": entrant.fixed_table, "name": entrant}
    games = Pairing.objects.open().filter(round__division=division, table__in=closed)
    for number, table in games.values_list("round__number", "table"):
        told = _("Table %(table)d is out of use, but has a game in round %(round)d. Move it to another table.")
        yield told % {"table": table, "round": number}
