"""The job that finds which system would have predicted a pool's own games best."""

from django.db import transaction
from django.utils import timezone

from clubs.access import require_director
from clubs.models import Club, User
from jobs.kinds import Attempt
from jobs.models import Job
from jobs.services import queue
from ratings.models import Pool
from ratings.queries.ledger import Ledger, steps_of
from ratings.services.staleness import check_pool
from ratings.systems.backtest import forecasts, score
from ratings.systems.catalogue import SYSTEMS

COMPARE = "ratings.compare"
EVENTS_BETWEEN_REPORTS = 100


@transaction.atomic
def request_comparison(*, actor: User, club: Club, pool: Pool) -> Job:
    require_director(actor, club)
    check_pool(club, pool)
    waiting = Job.objects.filter(kind=COMPARE, subject=pool.subject, club_id=club.pk, state=Job.State.QUEUED).first()
    return waiting or queue(COMPARE, {"pool": pool.pk}, club_id=club.pk, subject=pool.subject)


def run_comparison(attempt: Attempt) -> None:
    pool = Pool.objects.get(pk=attempt.payload["pool"])
    scores = []
    for done, (name, system) in enumerate(SYSTEMS.items()):
        ledger = Ledger.after(pool, None, name)
        steps = steps_of(pool.periods.all())
        events = (ledger.event(games, step.day) for step in steps for games in step.divisions)
        made = []
        for number, forecast in enumerate(forecasts(system, events, ledger.states)):
            made.append(forecast)
            if number % EVENTS_BETWEEN_REPORTS == 0:
                attempt.report(done / len(SYSTEMS))
        if scored := score(made):
            scores.append({"system": name, "title": system.title, **scored._asdict()})
    comparison = {"on": timezone.localdate().isoformat(), "scores": sorted(scores, key=lambda score: score["log_loss"])}
    with attempt.finishing():
        Pool.objects.filter(pk=pool.pk).update(comparison=comparison)
