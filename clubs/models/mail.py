from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models.clubs import Club


class Letter(models.Model):
    """One mail to one person. Its text goes once it has been sent, and the row some days later."""

    class State(models.TextChoices):
        WAITING = "waiting", _("not sent yet")
        SENT = "sent", _("sent")
        FAILED = "failed", _("failed")

    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="letters")  # None for a password reset.
    address = models.EmailField(db_index=True)
    reply_to = models.EmailField(blank=True)
    subject = models.CharField(max_length=400)
    body = models.TextField()
    unsubscribe_url = models.CharField(max_length=400, blank=True)
    by_visitor = models.BooleanField(default=False)  # Someone with no account caused it, so it counts against limits.
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)
    error = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]


class Unsubscribed(models.Model):
    """An address that wants no bulk mail from a club. Only a keyed hash is kept, so the wish outlives an erasure."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="unsubscribed")
    digest = models.CharField(max_length=40)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "digest"], name="unsubscribed_once")]
