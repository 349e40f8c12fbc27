from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Game
from web.texts import Whose, free_text


class Report(models.Model):
    """A visitor's word that a rated result is wrong. It changes nothing, and only directors read it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="rating_reports")
    message = free_text(_("Results reported as wrong"), models.CharField(max_length=500))
    at = models.DateTimeField(default=timezone.now)

    TEXTS = Whose(club="game__club", about="game__seats__player")

    class Meta:
        ordering = ["at"]
