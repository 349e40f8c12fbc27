"""Claims a job row and runs it. Safe from any number of processes at once."""

import logging
from uuid import UUID

from django.db import InterfaceError, OperationalError
from django.db.models import F
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from jobs.kinds import KINDS, LEASE, Attempt, JobFailed, Overtaken
from jobs.models import Job

logger = logging.getLogger(__name__)
MOST_ATTEMPTS = 20  # So that a job which kills its worker does not do so for ever.


def run(job_id: UUID | str) -> None:
    job = Job.objects.filter(pk=job_id, state=Job.State.QUEUED).first()
    if job is None:
        return
    unclaimed = Job.objects.filter(pk=job.pk, state=Job.State.QUEUED, attempts=job.attempts)
    if not unclaimed.update(state=Job.State.RUNNING, attempts=F("attempts") + 1, lease_until=timezone.now() + LEASE):
        return
    job.attempts += 1
    attempt = Attempt(job)
    with translation.override(job.language):
        try:
            if job.attempts > MOST_ATTEMPTS:
                raise JobFailed(_("The job was interrupted too many times."))
            KINDS[job.kind].run(attempt)
        except Overtaken:
            logger.info("Job %s was taken over by a later attempt", job.pk)
        except (OperationalError, InterfaceError):
            logger.exception("Job %s lost the database and will be tried again", job.pk)
            attempt.if_still_ours().update(state=Job.State.QUEUED)
        except JobFailed as failure:
            fail(attempt, str(failure))
        except Exception:
            logger.exception("Job %s (%s) failed", job.pk, job.kind)
            fail(attempt, _("The job hit a fault in Tilehall. Nothing was changed; the server's log has the details."))


def fail(attempt: Attempt, error: str) -> None:
    attempt.if_still_ours().update(state=Job.State.FAILED, error=error, finished_at=timezone.now())


def requeue_abandoned() -> None:
    Job.objects.filter(state=Job.State.RUNNING, lease_until__lt=timezone.now()).update(state=Job.State.QUEUED)


def queued() -> list[UUID]:
    """The jobs waiting, urgent ones first."""
    urgent = {name for name, kind in KINDS.items() if kind.urgent}
    waiting = Job.objects.filter(state=Job.State.QUEUED).values_list("pk", "kind")
    return [pk for pk, _kind in sorted(waiting, key=lambda job: job[1] not in urgent)]
