import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from web.texts import code, personal


class Lane(models.TextChoices):
    """Each has its own workers, so that a long replay never delays a pairing."""

    URGENT = "urgent", _("Pairings")
    ORDINARY = "ordinary", _("Other jobs")


class Heartbeat(models.Model):
    """When a lane's workers were last heard from."""

    lane = models.CharField(max_length=10, choices=Lane, primary_key=True)
    at = models.DateTimeField(null=True)

    @property
    def is_recent(self) -> bool:
        return self.at is not None and (timezone.now() - self.at).total_seconds() < 6 * settings.JOB_SWEEP_SECONDS


class Job(models.Model):
    """Work to do later. The row is the queue; Celery only wakes a worker for it."""

    class State(models.TextChoices):
        QUEUED = "queued", _("queued")
        RUNNING = "running", _("running")
        DONE = "done", _("done")
        FAILED = "failed", _("failed")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    kind = code(models.CharField(max_length=60))
    payload = code(models.JSONField(default=dict))
    # Plain values and not keys: this app is below the ones that own clubs and events.
    club_id = models.UUIDField(null=True)
    subject = code(models.CharField(max_length=80, blank=True, db_index=True))
    language = code(models.CharField(max_length=10))
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    lease_until = models.DateTimeField(null=True)
    progress = models.FloatField(default=0)
    error = personal(models.TextField(blank=True))
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True)  # It waits until then.
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return f"{self.kind} ({self.state})"

    @property
    def is_over(self) -> bool:
        return self.state in (self.State.DONE, self.State.FAILED)
