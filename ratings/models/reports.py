from django.db import models
from django.utils import timezone

from games.models import Game


class Report(models.Model):
    """A visitor's word that a rated result is wrong. It changes nothing, and only directors read it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="rating_reports")
    message = models.CharField(max_length=500)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["at"]
