"""The laptop's job processes: the same Celery task, fed from the table and not from a broker."""

import logging
import time

from django.conf import settings
from django.db import Error, close_old_connections

from jobs import running
from jobs.heartbeats import note_alive
from jobs.models import Job
from jobs.tasks import run_job

logger = logging.getLogger(__name__)
POLL_SECONDS = 0.1


def run_queued(lane: str | None = None) -> None:
    while job := running.due_jobs(lane).values_list("pk", flat=True).first():
        run_job.apply(args=(str(job),), throw=True)


def poll_for_ever(lane: str) -> None:
    # This is the lane's only process, so whatever was running died with the last one.
    running.jobs_in(lane).filter(state=Job.State.RUNNING).update(state=Job.State.QUEUED)
    next_sweep = 0.0
    while True:
        try:
            if time.monotonic() >= next_sweep:
                running.requeue_abandoned(lane)
                note_alive(lane)
                next_sweep = time.monotonic() + settings.JOB_SWEEP_SECONDS
            run_queued(lane)
        except Error as error:
            logger.error("The job process cannot use the database, and will try again: %s", error)
            close_old_connections()
            time.sleep(1)
        time.sleep(POLL_SECONDS)
