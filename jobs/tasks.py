from celery import shared_task

from jobs import running


@shared_task(name="jobs.run_job")
def run_job(job_id: str) -> None:
    running.run(job_id)


@shared_task(name="jobs.sweep")
def sweep() -> None:
    """Find the jobs whose worker died or whose message Redis lost."""
    running.requeue_abandoned()
    for job_id in running.queued():
        run_job.delay(str(job_id))
