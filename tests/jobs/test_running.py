from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from clubs.models import Club
from jobs import kinds, running
from jobs.models import Job
from jobs.services import queue, rescue

pytestmark = pytest.mark.django_db


@pytest.fixture
def job_that(monkeypatch):
    def make(run, urgent=False):
        monkeypatch.setitem(kinds.KINDS, run.__name__, kinds.Kind(run, urgent))
        return queue(run.__name__, {}, club_id=None)

    return make


def found_a_club(attempt):
    with attempt.finishing():
        Club.objects.create(slug=f"attempt-{attempt.job.attempts}")


def test_a_job_woken_twice_takes_effect_once(job_that):
    job = job_that(found_a_club)
    running.run(job.pk)
    running.run(job.pk)
    assert (Job.objects.get().state, Club.objects.count()) == ("done", 1)


def test_a_job_is_queued_only_if_its_change_commits(job_that):
    with transaction.atomic():
        job_that(found_a_club)
        transaction.set_rollback(True)
    assert not Job.objects.exists()


def test_an_attempt_whose_lease_ran_out_leaves_no_trace(job_that):
    def slow(attempt):
        if attempt.job.attempts == 1:
            Job.objects.update(lease_until=timezone.now() - timedelta(seconds=1))
            running.requeue_abandoned()
            running.run(attempt.job.pk)
        found_a_club(attempt)

    running.run(job_that(slow).pk)
    assert [club.slug for club in Club.objects.all()] == ["attempt-2"]


def test_a_fault_midway_fails_the_job_and_saves_nothing(job_that):
    def broken(attempt):
        with attempt.finishing():
            Club.objects.create(slug="half")
            raise KeyError("secret")

    running.run(job_that(broken).pk)
    job = Job.objects.get()
    assert (job.state, Club.objects.count()) == ("failed", 0)
    assert "secret" not in job.error


@pytest.mark.parametrize(
    ("urgent", "patience", "state"), [(True, 0, "done"), (True, 60, "queued"), (False, 0, "queued")]
)
def test_only_an_urgent_job_that_nobody_took_runs_in_the_request(job_that, settings, urgent, patience, state):
    settings.JOB_PATIENCE_SECONDS = patience
    assert rescue(job_that(found_a_club, urgent)).state == state
