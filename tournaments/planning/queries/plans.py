"""A division's plan, and what its drafts and forecasts say."""

import itertools
from dataclasses import dataclass
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from pairing.elimination import planned_rule, stages_for
from pairing.field import Clause, Situation
from pairing.limits import Summary, breaches, summary
from pairing.methods import BRACKETS
from pairing.proposal import propose
from tournaments.models import Division, Entrant, Forecast, PairRule, Round
from tournaments.models.plans import ROUND_SETTINGS
from tournaments.namesakes import tell_apart
from tournaments.planning import reasons
from tournaments.planning.queries.pairing_input import match_rules_of, stored_input
from tournaments.standings.teams import team_names

MOST_SHOWN = 20


def planned_rounds(division: Division) -> list[Round]:
    """The rounds as they would be paired now. Until play begins, a proposed plan follows the size of the field."""
    rounds = list(division.rounds.defer("paired_from"))
    if is_following(division, rounds):
        size = division.entrants.filter(is_withdrawn=False).count()
        blank = Round()
        for round_, step in zip(rounds, propose(size, len(rounds), keeps_apart=keeps_apart(division)), strict=True):
            for name in ROUND_SETTINGS:
                setattr(round_, name, getattr(step, name, getattr(blank, name)))
    return rounds


def keeps_apart(division: Division) -> bool:
    """Whether any two who are playing must not meet."""
    playing = division.entrants.filter(is_withdrawn=False)
    if division.pair_rules.filter(kind=PairRule.Kind.FORBIDDEN, one__in=playing, other__in=playing).exists():
        return True
    teams = list(team_names(playing.exclude(team="")).values()) if division.teams_apart else []
    return len(set(teams)) < len(teams)


def is_following(division: Division, rounds: list[Round]) -> bool:
    return division.follows_proposal and not any(round_.is_published for round_ in rounds)


def stretches(rounds: list[Round]) -> list[dict[str, Any]]:
    """Runs of rounds that share a method, each in a sentence."""
    runs = (list(run) for _method, run in itertools.groupby(rounds, lambda round_: round_.method))
    return [{"first": run[0], "last": run[-1], "meaning": _(run[0].traits.meaning)} for run in runs]


def short_brackets(rounds: list[Round], size: int) -> list[dict[str, int]]:
    """Each run of elimination rounds that may end before its final does. `size` is the field as it is now."""
    short = []
    for method, run in itertools.groupby(rounds, lambda round_: round_.method):
        first, *rest = run
        if method in BRACKETS:
            began = stored_input(first) if first.is_published else None
            players = len(began.roster) if began else min(size, first.bracket_size or size)
            plan = match_rules_of([first, *rest])
            needed = sum(planned_rule(plan, stage + 1).games for stage in range(stages_for(players)))
            if needed > 1 + len(rest):
                short.append({"players": players, "needed": needed, "planned": 1 + len(rest)})
    return short


def numbered(division: Division) -> dict[int, Entrant]:
    """Those who are playing, by their player number, or the one that they are about to be given."""
    entrants = sorted(division.entrants.select_related("player"), key=lambda entrant: entrant.seeding)
    spare = itertools.count(max((entrant.number or 0 for entrant in entrants), default=0) + 1)
    return {entrant.number or next(spare): entrant for entrant in entrants if not entrant.is_withdrawn}


def games_of(round_: Round) -> list[tuple[int, int]]:
    return list(round_.pairings.values_list("first_id", "second_id"))


def unmet_limits(round_: Round, situation: Situation | None) -> list[Clause]:
    return breaches(situation, games_of(round_)) if situation else []


def is_relaxed(round_: Round) -> bool:
    return bool(round_.paired_from and round_.paired_from.get("relaxed") == round_.revision)


@dataclass(frozen=True, slots=True)
class DraftReview:
    source: int
    summary: Summary
    notices: list[str]
    unmet: list[str]
    is_relaxed: bool
    is_edited: bool  # So the director's swap may be what breaks a limit.
    takes_pairs: bool


def fixed_tables_missed(round_: Round) -> list[str]:
    """Games that are at neither player's fixed table, because it is out of use or taken."""
    fixed = Q(first__fixed_table__isnull=False) | Q(second__fixed_table__isnull=False)
    told = _("%(name)s is at table %(table)d, because their fixed table, %(fixed)d, is not free.")
    return [
        told % {"name": entrant, "table": pairing.table, "fixed": entrant.fixed_table}
        for pairing in round_.pairings.filter(fixed).select_related("first__player", "second__player")
        if pairing.table not in (pairing.first.fixed_table, pairing.second.fixed_table)
        for entrant in (pairing.first, pairing.second)
        if entrant.fixed_table
    ]


def review(round_: Round) -> DraftReview | None:
    situation = stored_input(round_)
    if situation is None or not round_.paired_from:
        return None
    tell_apart(entrants := list(round_.division.entrants.select_related("player")))
    names = {entrant.pk: str(entrant) for entrant in entrants}
    resting = set(round_.unplayed.values_list("entrant_id", flat=True))
    notices = [reasons.sentence(notice, names) for notice in round_.paired_from["notices"]]
    notices += [
        _("%(name)s has the bye. %(why)s") % {"name": names[pk], "why": reasons.sentences(why, names)}
        for pk, why in round_.paired_from["byes"][:MOST_SHOWN]
        if pk in resting
    ]
    notices += fixed_tables_missed(round_)
    return DraftReview(
        source=situation.source,
        summary=summary(situation, games_of(round_)),
        notices=notices,
        unmet=[reasons.sentence(limit, names) for limit in unmet_limits(round_, situation)],
        is_relaxed=is_relaxed(round_),
        is_edited=round_.paired_from["revision"] != round_.revision,
        takes_pairs=not round_.traits.is_fixed,
    )


@dataclass(frozen=True, slots=True)
class Chances:
    forecast: Forecast
    rows: list[tuple[Entrant, list[float]]]


def chances(division: Division, *, as_director: bool) -> Chances | None:
    shown = {Division.Chances.PUBLIC: True, Division.Chances.PRIVATE: as_director}
    forecast = shown.get(Division.Chances(division.chances_for)) and Forecast.objects.filter(division=division).first()
    if not isinstance(forecast, Forecast):
        return None
    entrants = {
        entrant.pk: entrant for entrant in division.entrants.filter(is_withdrawn=False).select_related("player")
    }
    rows = [
        (entrants[pk], [count / forecast.runs for count in counts]) for pk, *counts in forecast.counts if pk in entrants
    ]
    return Chances(forecast, rows)
