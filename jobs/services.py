"""Queueing jobs, and seeing that they get done."""

import logging
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import Error, connection, transaction
from django.utils import timezone, translation

from jobs import bells
from jobs.kinds import KINDS, lane_of
from jobs.models import Job, Lane
from jobs.running import requeue_abandoned, run

logger = logging.getLogger(__name__)
# Redis is told from a thread, so that no request waits for one that is frozen.
MESSENGER = ThreadPoolExecutor(max_workers=1)


def queue(
    kind: str, payload: dict[str, Any], *, club_id: UUID | None, subject: str = "", due_at: datetime | None = None
) -> Job:
    """Add a job in the caller's transaction, so that it exists exactly if the change that needs it does."""
    language = translation.get_language() or settings.LANGUAGE_CODE
    job = Job.objects.create(
        kind=kind, payload=payload, club_id=club_id, subject=subject, language=language, due_at=due_at
    )
    wake_worker(job)
    return job


def retry(job: Job) -> bool:
    """Queue a failed job again. Return whether it had failed."""
    failed = Job.objects.filter(pk=job.pk, state=Job.State.FAILED)
    if not failed.update(state=Job.State.QUEUED, attempts=0, progress=0, error="", finished_at=None):
        return False
    wake_worker(job)
    return True


def wake_worker(job: Job) -> None:
    if settings.REDIS_URL:
        transaction.on_commit(lambda: MESSENGER.submit(tell_broker, job, time.monotonic()), robust=True)
    elif settings.JOB_URGENT_HERE and lane_of(job.kind) == Lane.URGENT and not KINDS[job.kind].waits_outside:
        transaction.on_commit(lambda: threading.Thread(target=run_here, args=[job], daemon=True).start(), robust=True)
    else:
        transaction.on_commit(lambda: bells.ring(lane_of(job.kind)), robust=True)


def run_here(job: Job) -> None:
    """A pairing is short, and its director would wait longer for a job process to start than for the pairs."""
    try:
        run(job.pk)
    except Error as error:
        logger.warning("Job %s waits for a job process, as it could not use the database: %s", job.pk, error)
    finally:
        connection.close()


def tell_broker(job: Job, asked_at: float) -> None:
    from jobs.tasks import send  # Celery is slow to import, and a laptop's pages never need it.

    if time.monotonic() - asked_at > settings.JOB_SWEEP_SECONDS:
        return  # The broker is slow, and the sweep has seen the row by now.
    try:
        send(job.pk, job.kind)
    except Exception as error:  # The change stands whatever the broker does; the sweep finds the row.
        logger.warning("Job %s waits for the sweep, as the broker did not answer: %s", job.pk, error)


def rescue(job: Job) -> Job:
    """Run an urgent job here and now if no worker has taken it in time, or its worker died. Return its state."""
    waited = (timezone.now() - job.created_at).total_seconds()
    if not job.is_over and lane_of(job.kind) == Lane.URGENT and waited >= settings.JOB_PATIENCE_SECONDS:
        requeue_abandoned(Lane.URGENT)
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
