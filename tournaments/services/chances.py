"""Who can still win: a job that simulates the rest of the event from the players' ratings."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from django.db import transaction
from django.utils.translation import gettext as _

from clubs.models import User
from clubs.refusals import Conflict
from jobs.kinds import Attempt
from jobs.models import Job
from jobs.services import queue
from tournaments.models import Division, Forecast, Round
from tournaments.pairing.contenders import simulation_of
from tournaments.pairing.field import Situation
from tournaments.pairing.gibson import by_record
from tournaments.pairing.simulation import runs_for, strengths_of
from tournaments.queries.pairing_input import field_of, prizes_of
from tournaments.queries.scorecards import scorecards
from tournaments.services.locking import lock, lock_as_director, tell_screens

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


def refresh_chances(division: Division) -> Job | None:
    """For services that have changed what the chances depend on."""
    if division.chances_for == Division.Chances.OFF:
        return None
    # A subject of its own, so that the control page does not wait for it.
    payload, subject = {"division": str(division.pk)}, f"forecast:{division.pk}"
    return queue(FORECAST, payload, club_id=division.tournament.club_id, subject=subject)


@transaction.atomic
def request_chances(*, actor: User, division: Division) -> Job:
    lock_as_director(actor, division.tournament)
    job = refresh_chances(Division.objects.get(pk=division.pk))
    if job is None:
        raise Conflict("chances_off", _("Choose who is shown the chances first."))
    return job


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


def forecast_of(situation: Situation, progress: Callable[[float], None]) -> Forecast | None:
    players = situation.players
    if not situation.left or len(players) < 2:
        return None
    simulation = replace(simulation_of(situation), strengths=strengths_of(players))
    runs = runs_for(len(players), situation.left)
    tables = simulation.tally(runs, min(situation.bands[-1], MOST_PLACES), situation.classes, progress)
    bands = [(None, None), *((each.low, each.high) for each in situation.classes)]
    places = [[place + 1, *band] for band, table in zip(bands, tables, strict=True) for place in range(table.shape[1])]
    counts = [[each.id, *row] for each, row in zip(players, np.hstack(tables).tolist(), strict=True) if any(row)]
    return Forecast(after_round=situation.source, runs=runs, places=places, counts=counts)


def run_forecast(attempt: Attempt) -> None:
    newer = Job.objects.filter(subject=attempt.job.subject, created_at__gt=attempt.job.created_at)
    division = Division.objects.filter(pk=attempt.payload["division"]).select_related("tournament").first()
    forecast = forecast_of(standing_now(division), reporter(attempt)) if division else None
    with attempt.finishing():
        if division is None:
            return
        tournament = lock(division.tournament_id)
        if newer.filter(state=Job.State.DONE).exists():
            return
        Forecast.objects.filter(division=division).delete()
        if forecast:
            forecast.division = division
            forecast.save()
        tell_screens(tournament)
