from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models.accounts import User
from clubs.models.clubs import Club
from web.texts import code, free_text, personal


class AuditEntry(models.Model):
    """Who changed what, when and why. It holds facts and not words, so that it reads in any language."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="log")
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")  # None for a phone or a job.
    at = models.DateTimeField(default=timezone.now)
    action = code(models.CharField(max_length=60))
    subject = code(models.CharField(max_length=80, blank=True, db_index=True))  # Whose log it is in: "tournament:<id>".
    about = free_text(_("Log"), models.JSONField(default=dict, encoder=DjangoJSONEncoder))
    before: Any = free_text(_("Log"), models.JSONField(null=True, encoder=DjangoJSONEncoder))
    after: Any = free_text(_("Log"), models.JSONField(null=True, encoder=DjangoJSONEncoder))
    reason = free_text(_("Log"), models.TextField(blank=True))
    # It came with a copy of its event. The ids in it are another site's, so it cannot be undone here.
    is_from_afar = models.BooleanField(default=False)
    made_by = personal(models.CharField(max_length=150, blank=True))  # The user name on that site.
    is_undone = models.BooleanField(default=False)
    undoes = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.action} at {self.at}"

    @property
    def author_name(self) -> str | None:
        return self.actor.username if self.actor else self.made_by or None
