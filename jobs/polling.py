"""The laptop's job process: the same Celery task, fed from the table and not from a broker."""

import logging
import time

from django.db import DatabaseError, close_old_connections

from jobs import running
from jobs.models import Job
from jobs.tasks import run_job

logger = logging.getLogger(__name__)
POLL_SECONDS = 0.1


def run_queued() -> None:
    """Run jobs until none is waiting, looking again after each so that an urgent one goes next."""
    while waiting := running.queued():
        run_job.apply(args=(str(waiting[0]),), throw=True)


def poll_for_ever() -> None:
    # This is the only job process, so whatever was running died with the last one.
    Job.objects.filter(state=Job.State.RUNNING).update(state=Job.State.QUEUED)
    while True:
        try:
            # Read first: on SQLite even an update that finds nothing takes the write lock.
            if Job.objects.filter(state=Job.State.RUNNING).exists():
                running.requeue_abandoned()
            run_queued()
        except DatabaseError:
            logger.exception("The job process cannot use the database, and will try again")
            close_old_connections()
            time.sleep(1)
        time.sleep(POLL_SECONDS)
