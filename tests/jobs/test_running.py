import threading
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from clubs.models import Club
from jobs import bells, kinds, leases, polling, running, tasks
from jobs.heartbeats import heartbeats
from jobs.models import Job, Lane
from jobs.polling import run_queued, work_until_idle
from jobs.services import queue, rescue
from tests.harness.services import wait_until
from tilehall.serving.background import LANES
from tilehall.serving.patrol import PATROL_SECONDS, call_for_jobs

pytestmark = [pytest.mark.django_db, pytest.mark.on_both]


@pytest.fixture
def job_that(monkeypatch):
    def make(run, urgent=False):
        monkeypatch.setitem(kinds.KINDS, run.__name__, kinds.JobKind(run, urgent))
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


def test_a_lane_takes_only_its_own_jobs(job_that):
    def replay(attempt):
        found_a_club(attempt)

    job_that(replay)
    job_that(found_a_club, urgent=True)
    run_queued(Lane.URGENT)
    assert dict(Job.objects.values_list("kind", "state")) == {"replay": "queued", "found_a_club": "done"}


def test_the_request_takes_over_a_pairing_whose_worker_died(job_that):
    job_that(found_a_club, urgent=True)
    Job.objects.update(state="running", attempts=1, lease_until=timezone.now())
    assert rescue(Job.objects.get()).state == "done"


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_long_job_keeps_its_lease_without_asking(job_that, monkeypatch):
    def long(attempt):
        Job.objects.update(lease_until=timezone.now())
        wait_until(Job.objects.filter(lease_until__gt=timezone.now() + timedelta(seconds=5)).exists, "a renewal", 120)
        running.requeue_abandoned()
        found_a_club(attempt)

    monkeypatch.setattr(leases, "RENEW_SECONDS", 0.05)
    running.run(job_that(long).pk)
    assert Job.objects.get().state == "done"


def test_queueing_does_not_wait_for_a_frozen_broker(
    job_that, monkeypatch, settings, django_capture_on_commit_callbacks
):
    thawed, sent = threading.Event(), []
    monkeypatch.setattr(tasks, "send", lambda job_id, kind: sent.append((job_id, thawed.wait(30))))
    settings.REDIS_URL, settings.JOB_SWEEP_SECONDS = "memory://", 60
    with django_capture_on_commit_callbacks(execute=True):
        job = job_that(found_a_club)
    thawed.set()
    assert wait_until(lambda: sent, "the message") == [(job.pk, True)]


def test_a_job_rings_for_its_lane_once_committed(job_that, settings, tmp_path, django_capture_on_commit_callbacks):
    settings.DATA_FOLDER = tmp_path
    with django_capture_on_commit_callbacks(execute=True):
        job_that(found_a_club)
        assert bells.ringing() == []
    assert bells.ringing() == ["ordinary"]


def test_a_job_process_waits_for_a_job_that_is_put_off_and_then_ends(job_that, monkeypatch, settings):
    monkeypatch.setattr(bells, "LINGER_SECONDS", 0)
    settings.JOB_SWEEP_SECONDS = 0.1
    job_that(found_a_club)
    Job.objects.update(due_at=timezone.now() + timedelta(seconds=0.2))
    work_until_idle(Lane.ORDINARY)
    assert Job.objects.get().state == "done"


def test_a_job_process_does_not_stay_for_a_job_that_is_far_off(job_that, monkeypatch):
    monkeypatch.setattr(bells, "LINGER_SECONDS", 0)
    monkeypatch.setattr(polling, "wait_for_work", lambda lane, longest: pytest.fail("it stayed"))
    job_that(found_a_club)
    Job.objects.update(due_at=timezone.now() + timedelta(minutes=30))
    work_until_idle(Lane.ORDINARY)
    assert Job.objects.get().state == "queued"


@pytest.mark.parametrize(("seconds", "rung"), [(2 * PATROL_SECONDS, ["ordinary"]), (1800, [])])
def test_the_patrol_calls_for_a_job_shortly_before_it_is_due(job_that, settings, tmp_path, seconds, rung):
    settings.DATA_FOLDER = tmp_path
    job_that(found_a_club)
    Job.objects.update(due_at=timezone.now() + timedelta(seconds=seconds))
    call_for_jobs(trusts_leases=True)
    assert bells.ringing() == rung


@pytest.mark.parametrize(("trusts_leases", "rung"), [(True, []), (False, ["ordinary"])])
def test_the_patrol_calls_for_a_running_job_only_after_a_start(job_that, settings, tmp_path, trusts_leases, rung):
    settings.DATA_FOLDER = tmp_path
    job_that(found_a_club)
    Job.objects.update(state="running", lease_until=timezone.now() + timedelta(seconds=10))
    call_for_jobs(trusts_leases=trusts_leases)
    assert bells.ringing() == rung


def test_the_patrol_does_not_vouch_for_a_lane_whose_jobs_wait(job_that, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    job_that(found_a_club)
    call_for_jobs(trusts_leases=True)
    assert bells.ringing() == ["ordinary"]
    assert {beat.lane: beat.is_recent for beat in heartbeats()} == {"urgent": True, "ordinary": False}


def test_the_launcher_knows_every_lane():
    assert list(LANES) == Lane.values
