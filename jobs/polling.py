"""The laptop's job processes: the same Celery task, fed from the table and not from a broker."""

import logging
import time

from django.conf import settings
from django.db import Error, close_old_connections
from django.db.models import Min
from django.utils import timezone

from jobs import bells, running
from jobs.heartbeats import note_alive
from jobs.models import Job
from jobs.tasks import run_job

logger = logging.getLogger(__name__)
LISTEN_SECONDS = 0.05


def run_queued(lane: str | None = None) -> None:
    while job := running.due_jobs(lane).values_list("pk", flat=True).first():
        run_job.apply(args=(str(job),), throw=True)


def wait_for_work(lane: str, longest: float) -> None:
    """Until the lane's bell rings, or a job that was put off is due."""
    if due_at := running.jobs_in(lane).filter(state=Job.State.QUEUED).aggregate(first=Min("due_at"))["first"]:
        longest = min(longest, (due_at - timezone.now()).total_seconds())
    deadline = time.monotonic() + longest
    while not bells.answer(lane) and time.monotonic() < deadline:
        time.sleep(LISTEN_SECONDS)


def work_until_idle(lane: str) -> None:
    # Whatever was running died with the lane's last process, or is a web process's pairing, which is safe to redo.
    running.jobs_in(lane).filter(state=Job.State.RUNNING).update(state=Job.State.QUEUED)
    next_sweep, busy_at = 0.0, time.monotonic()
    while True:
        try:
            if time.monotonic() >= next_sweep:
                running.requeue_abandoned(lane)
                note_alive(lane)
                next_sweep = time.monotonic() + settings.JOB_SWEEP_SECONDS
            if running.pressing_jobs(lane).exists():
                run_queued(lane)
                busy_at = time.monotonic()
            elif time.monotonic() - busy_at >= bells.LINGER_SECONDS:
                return
            wait_for_work(lane, next_sweep - time.monotonic())
        except Error as error:
            logger.error("The job process cannot use the database, and will try again: %s", error)
            close_old_connections()
            time.sleep(1)
