"""The registry through which higher apps say how their jobs are done."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from jobs import bells
from jobs.models import Job, Lane

LEASE = timedelta(seconds=15)


def lease_for(attempts: int) -> datetime:
    """Longer at each attempt, in case the last one was only too busy to renew it."""
    return timezone.now() + LEASE * attempts


class JobFailed(Exception):
    """The job cannot be done, for a reason worded for the director."""


class Overtaken(Exception):
    """The job was given to another worker, so this attempt must leave no trace."""


@dataclass(frozen=True, slots=True)
class Attempt:
    """One try at a job. Do the slow part first, then write inside `finishing()`."""

    job: Job

    @property
    def payload(self) -> Any:
        return self.job.payload

    def if_still_ours(self) -> QuerySet[Job]:
        return Job.objects.filter(pk=self.job.pk, state=Job.State.RUNNING, attempts=self.job.attempts)

    def report(self, progress: float) -> None:
        """Say how far along the job is, from 0 to 1. An attempt that was overtaken stops here."""
        if not self.if_still_ours().update(progress=progress, lease_until=lease_for(self.job.attempts)):
            raise Overtaken

    def repeat_in(self, pause: timedelta) -> None:
        """For a job that goes on for hours, a step at a time. A step does not count as an interrupted attempt."""
        self.if_still_ours().update(state=Job.State.QUEUED, attempts=0, due_at=timezone.now() + pause)
        if not settings.REDIS_URL:
            bells.ring(lane_of(self.job.kind))

    @contextmanager
    def finishing(self) -> Iterator[None]:
        """Commit the job's effect together with "done", so that a job run twice takes effect once."""
        with transaction.atomic():
            if not self.if_still_ours().update(state=Job.State.DONE, progress=1, finished_at=timezone.now()):
                raise Overtaken
            yield


@dataclass(frozen=True, slots=True)
class JobKind:
    run: Callable[[Attempt], None]
    # Someone is waiting for it, so it has its own workers, and their request runs it if no worker does.
    urgent: bool = False
    # It waits for another computer, so it runs in a thread of its own and its worker goes on to the next job.
    waits_outside: bool = False


KINDS: dict[str, JobKind] = {}


def lane_of(kind: str) -> str:
    return Lane.URGENT.value if kind in KINDS and KINDS[kind].urgent else Lane.ORDINARY.value


def register(name: str, run: Callable[[Attempt], None], *, urgent: bool = False, waits_outside: bool = False) -> None:
    KINDS[name] = JobKind(run, urgent, waits_outside)
