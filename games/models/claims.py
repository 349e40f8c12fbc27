from django.db import models
from django.utils import timezone

from clubs.models import User
from games.models.games import Game, Result
from web.texts import code


class Claim(models.Model):
    """Someone's word on a result. It is kept for ever, and is open until it is agreed, replaced or set aside."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="claims")
    # From a player's phone, from a second desk or, with neither, from the game's scoresheet.
    seat = models.PositiveSmallIntegerField(null=True)
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    scores = code(models.JSONField())
    places = code(models.JSONField())
    ending = models.CharField(max_length=12, choices=Result.Ending, default=Result.Ending.PLAYED)
    is_open = models.BooleanField(default=True)
    is_withdrawn = models.BooleanField(default=False)  # Its scoresheet changed before anyone had ruled on it.
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
