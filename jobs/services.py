"""Queueing jobs, and seeing that they get done."""

import logging
import time
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation

from jobs.kinds import KINDS
from jobs.models import Job
from jobs.running import run
from jobs.tasks import run_job

logger = logging.getLogger(__name__)


def queue(kind: str, payload: dict[str, Any], *, club_id: UUID | None, subject: str = "") -> Job:
    """Add a job in the caller's transaction, so that it exists exactly if the change that needs it does."""
    language = translation.get_language() or settings.LANGUAGE_CODE
    job = Job.objects.create(kind=kind, payload=payload, club_id=club_id, subject=subject, language=language)
    if settings.REDIS_URL:
        transaction.on_commit(lambda: wake_worker(job))
    return job


def wake_worker(job: Job) -> None:
    try:
        run_job.delay(str(job.pk))
    except Exception as error:  # The change stands whatever the broker does; the sweep finds the row.
        logger.warning("Job %s waits for the sweep, as the broker did not answer: %s", job.pk, error)


def rescue(job: Job) -> Job:
    """Run an urgent job here and now if no worker has taken it in time. Return its present state."""
    waited = (timezone.now() - job.created_at).total_seconds()
    if job.state == Job.State.QUEUED and KINDS[job.kind].urgent and waited >= settings.JOB_PATIENCE_SECONDS:
        run(job.pk)
        job.refresh_from_db()
    return job


def wait_briefly(job: Job) -> Job:
    """Give a job a moment, so that the next page can usually show its outcome and not a wait."""
    deadline = time.monotonic() + settings.JOB_PATIENCE_SECONDS
    while not rescue(job).is_over and time.monotonic() < deadline:
        time.sleep(0.03)
        job.refresh_from_db()
    return rescue(job)
