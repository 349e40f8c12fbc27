from uuid import UUID

from celery import shared_task
from django.conf import settings

from jobs import running
from jobs.heartbeats import note_alive
from jobs.kinds import lane_of
from jobs.models import Lane


@shared_task(name="jobs.run_job")
def run_job(job_id: str) -> None:
    running.run(job_id)


def send(job_id: UUID, kind: str) -> None:
    """The message lapses, as the sweep sends another: a busy worker must not come back to thousands."""
    run_job.apply_async((str(job_id),), queue=lane_of(kind), expires=3 * settings.JOB_SWEEP_SECONDS)


@shared_task(name="jobs.sweep")
def sweep(lane: str) -> None:
    """Find the lane's jobs whose worker died or whose message Redis lost."""
    note_alive(Lane(lane))
    running.requeue_abandoned(lane)
    for job_id, kind in running.due_jobs(lane).values_list("pk", "kind")[:100]:
        send(job_id, kind)
