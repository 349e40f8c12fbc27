"""Claims a job row and runs it. Safe from any number of processes at once."""

import logging
import threading
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from django.db.models import Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from jobs.kinds import KINDS, Attempt, JobFailed, Overtaken, lease_for
from jobs.leases import keeping_lease
from jobs.models import Job, Lane

logger = logging.getLogger(__name__)
MOST_ATTEMPTS = 20  # So that a job which kills its worker does not do so for ever.
SOON = timedelta(seconds=30)  # Time for the patrol to come by, and for a process to start.


def run(job_id: UUID | str) -> None:
    job = due_jobs().filter(pk=job_id).first()
    if job is None:
        return
    unclaimed = Job.objects.filter(pk=job.pk, state=Job.State.QUEUED, attempts=job.attempts)
    job.attempts += 1
    if not unclaimed.update(state=Job.State.RUNNING, attempts=job.attempts, lease_until=lease_for(job.attempts)):
        return
    if job.kind in KINDS and KINDS[job.kind].waits_outside and settings.JOB_THREADS:
        threading.Thread(target=carry_out_apart, args=[Attempt(job)], daemon=True).start()
    else:
        carry_out(Attempt(job))


def carry_out_apart(attempt: Attempt) -> None:
    try:
        carry_out(attempt)
    finally:
        connection.close()


def carry_out(attempt: Attempt) -> None:
    job = attempt.job
    with translation.override(job.language), keeping_lease(attempt):
        try:
            if job.attempts > MOST_ATTEMPTS:
                raise JobFailed(_("The job was interrupted too many times."))
            KINDS[job.kind].run(attempt)
            logger.info("Job %s (%s) is done, at attempt %d", job.pk, job.kind, job.attempts)
        except Overtaken:
            logger.info("Job %s was taken over by a later attempt", job.pk)
        except (OperationalError, InterfaceError):
            logger.exception("Job %s lost the database and will be tried again", job.pk)
            attempt.if_still_ours().update(state=Job.State.QUEUED)
        except JobFailed as failure:
            logger.info("Job %s (%s) cannot be done: %s", job.pk, job.kind, failure)
            fail(attempt, str(failure))
        except Exception:
            logger.exception("Job %s (%s) failed", job.pk, job.kind)
            fail(attempt, _("The job hit a fault in Tilehall. Nothing was changed; the server's log has the details."))


def fail(attempt: Attempt, error: str) -> None:
    attempt.if_still_ours().update(state=Job.State.FAILED, error=error, finished_at=timezone.now())


def jobs_in(lane: str | None) -> QuerySet[Job]:
    if lane is None:
        return Job.objects.all()
    is_urgent = Q(kind__in=[name for name, kind in KINDS.items() if kind.urgent])
    return Job.objects.filter(is_urgent if lane == Lane.URGENT else ~is_urgent)


def pressing_jobs(lane: str | None = None) -> QuerySet[Job]:
    """Those that are worth a process now. Mail that is put off again and again must not keep one for days."""
    is_near = Q(due_at=None) | Q(due_at__lte=timezone.now() + SOON)
    return jobs_in(lane).filter(is_near, state__in=[Job.State.QUEUED, Job.State.RUNNING])


def due_jobs(lane: str | None = None) -> QuerySet[Job]:
    return jobs_in(lane).filter(Q(due_at=None) | Q(due_at__lte=timezone.now()), state=Job.State.QUEUED)


def requeue_abandoned(lane: str | None = None) -> None:
    abandoned = jobs_in(lane).filter(state=Job.State.RUNNING, lease_until__lt=timezone.now())
    # Read first: on SQLite even an update that finds nothing takes the write lock.
    if abandoned.exists() and (count := abandoned.update(state=Job.State.QUEUED)):
        logger.warning("Jobs queued again because their worker went silent: %d", count)
