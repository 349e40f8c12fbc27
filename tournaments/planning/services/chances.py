"""Who can still win: a job that simulates the rest of the event from the players' ratings."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np
from django.utils.translation import gettext as _

from clubs.doors import checked_already
from clubs.models import User
from games.models import Seat
from jobs.kinds import Attempt
from jobs.models import Job
from jobs.services import queue
from pairing.bracket_simulation import MOST_CELLS, BracketRuns
from pairing.contenders import simulation_of
from pairing.elimination import planned_rule, stages_for
from pairing.field import PrizeClass, Situation
from pairing.gibson import by_record
from pairing.matching import Matrix
from pairing.simulation import RecordPrize, Simulation, count_places, runs_for, strengths_of
from tournaments.changes.door import Change, changing
from tournaments.models import Division, Entrant, Forecast, Penalty, Prize, Round, Unplayed
from tournaments.models.plans import ROUND_SETTINGS
from tournaments.planning.queries.brackets import knockout_of
from tournaments.planning.queries.pairing_input import NO_HIGHEST, field_of, match_rules_of, prizes_of
from tournaments.standings.awards import in_order_of_value
from tournaments.standings.scorecards import bracket_rounds, scorecards
from web.refusals import Conflict

FORECAST = "tournaments.forecast"
MOST_PLACES = 20
PROGRESS_STEP = 0.1


def reporter(attempt: Attempt, part: int = 0, parts: int = 1) -> Callable[[float], None]:
    """Report the progress of one part of a job, in steps large enough to be worth a write."""
    last = 0.0

    def report(progress: float) -> None:
        nonlocal last
        if progress >= last + PROGRESS_STEP:
            last = progress
            attempt.report((part + progress) / parts)

    return report


def queue_forecast(division: Division) -> Job:
    """One that has not begun will see this change too."""
    subject = f"forecast:{division.pk}"  # A subject of its own, so that the control page does not wait for it.
    waiting = Job.objects.filter(subject=subject, state=Job.State.QUEUED).select_for_update().first()
    payload = {"division": str(division.pk)}
    return waiting or queue(FORECAST, payload, club_id=division.tournament.club_id, subject=subject)


def refresh_chances(divisions: Iterable[Division]) -> None:
    for division in divisions:
        if division.chances_for != Division.Chances.OFF:
            queue_forecast(division)


def follow_chances(change: Change) -> None:
    """The job sees for itself whether anything that the chances depend on has changed."""
    if change.wrote(Division, Round, Entrant, Seat, Unplayed, Penalty, Prize) or change.changed(
        "one_prize_each", "spread_caps"
    ):
        refresh_chances(change.tournament.divisions.all())


def request_chances(*, actor: User, division: Division) -> Job:
    with changing(actor, division.tournament, even_finished=True) as tournament:
        division = tournament.divisions.get(pk=division.pk)
        if division.chances_for == Division.Chances.OFF:
            raise Conflict("chances_off", _("Choose who is shown the chances first."))
        return queue_forecast(division)


def standing_now(division: Division) -> Situation:
    """After the last round that, with all before it, has every result."""
    states = list(division.rounds.values_list("state", flat=True))
    closed = next((at for at, state in enumerate(states) if state != Round.State.CLOSED), len(states))
    field = by_record(field_of(division, scorecards(division), closed + 1, closed))
    bands, classes = prizes_of(division)
    return Situation(
        field=tuple(field),
        seed=division.tournament.seed,
        source=closed,
        rounds=len(states),
        bands=bands,
        classes=classes,
        gibson_rule=division.gibson_rule,
    )


def bracket_finishes(situation: Situation, rounds: Sequence[Round], first: int, runs: int) -> Matrix:
    """For an event that ends in a bracket, whose first round is `first`."""
    players, plan = situation.players, match_rules_of(rounds[first - 1 :])
    size, third_place = rounds[first - 1].bracket_size, rounds[first - 1].third_place
    if situation.source >= first and (knockout := knockout_of(rounds[: situation.source])):
        order = sorted(range(len(players)), key=lambda at: knockout.seeding.get(players[at].id, len(knockout.seeding)))
        later = range(knockout.stage + 1, stages_for(len(knockout.seeding)) + 1)
        bracket = BracketRuns(players, np.tile(order, (runs, 1)), situation.seed, third_place=third_place)
        return bracket.from_where_it_stands(knockout, [planned_rule(plan, stage) for stage in later])
    before = Simulation(players, max(first - 1 - situation.source, 0), situation.seed, strengths=strengths_of(players))
    bracket = BracketRuns(players, np.vstack(list(before.finishes(runs))), situation.seed, third_place=third_place)
    return bracket.from_the_start([planned_rule(plan, stage + 1) for stage in range(stages_for(len(players)))], size)


def record_prizes(division: Division, classes: Sequence[PrizeClass]) -> list[RecordPrize]:
    """Those for places and classes, in the order in which they are given. Two for one place count as one."""
    tables = {(Prize.Kind.CLASS.value, band.low, band.high): number for number, band in enumerate(classes, 1)}
    found = []
    for prize in in_order_of_value(division.prizes.all()):
        table = (
            0 if prize.kind == Prize.Kind.PLACE else tables.get((prize.kind, prize.low or 0, prize.high or NO_HIGHEST))
        )
        if table is not None:
            found.append(RecordPrize(table, prize.place))
    return list(dict.fromkeys(found))


def forecast_of(division: Division, progress: Callable[[float], None]) -> Forecast | None:
    situation, rounds = standing_now(division), list(division.rounds.defer("paired_from"))
    players = situation.players
    if not situation.left or len(players) < 2:
        return None
    one_each = record_prizes(division, situation.classes) if division.tournament.one_prize_each else []
    plan = [[getattr(round_, name) for name in ROUND_SETTINGS] for round_ in rounds]
    digest = hashlib.sha256(repr((situation, one_each, plan)).encode()).hexdigest()
    if standing := Forecast.objects.filter(division=division, digest=digest).first():
        return standing
    runs = runs_for(len(players), situation.left)
    if bracket := bracket_rounds([round_.method for round_ in rounds]):
        runs = min(runs, MOST_CELLS // len(players))
        finishes = iter([bracket_finishes(situation, rounds, bracket[0], runs)])
    else:
        finishes = replace(simulation_of(situation), strengths=strengths_of(players)).finishes(runs, progress)
    tables = count_places(players, finishes, min(situation.bands[-1], MOST_PLACES), situation.classes, one_each)
    bands = [(None, None), *((prize_class.low, prize_class.high) for prize_class in situation.classes)]
    places = [[place + 1, *band] for band, table in zip(bands, tables, strict=True) for place in range(table.shape[1])]
    counts = [[player.id, *row] for player, row in zip(players, np.hstack(tables).tolist(), strict=True) if any(row)]
    return Forecast(digest=digest, after_round=situation.source, runs=runs, places=places, counts=counts)


def run_forecast(attempt: Attempt) -> None:
    newer = Job.objects.filter(subject=attempt.job.subject, created_at__gt=attempt.job.created_at)
    division = Division.objects.filter(pk=attempt.payload["division"]).select_related("tournament").first()
    forecast = forecast_of(division, reporter(attempt)) if division else None
    with attempt.finishing():
        if division is None or (forecast and forecast.pk):
            return
        with changing(
            None, division.tournament, by=checked_already, needs=None, even_finished=True, even_away=True
        ) as tournament:
            if tournament.is_away or newer.filter(state=Job.State.DONE).exists():
                return
            Forecast.objects.filter(division=division).delete()
            if forecast and tournament.divisions.filter(pk=division.pk).exists():
                forecast.division = division
                forecast.save()
