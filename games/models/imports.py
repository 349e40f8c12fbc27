from django.db import models
from django.utils import timezone

from clubs.models import Club, User
from web.texts import code, personal


class GameImport(models.Model):
    """Uploaded game files on their way in: read by one job, matched to players by a director, stored by another."""

    class Stage(models.TextChoices):
        READING = "reading"
        MATCHING = "matching"
        STORING = "storing"
        DONE = "done"

    club = models.ForeignKey(Club, models.CASCADE, related_name="game_imports")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.READING)
    archive = models.BinaryField()  # A zip of the uploads, emptied at the end.
    tile_set = code(models.CharField(max_length=20, blank=True))
    encoding = code(models.CharField(max_length=10, blank=True))  # As the director chose it. Empty for a guess.
    played_on = models.DateField(null=True)  # Of all its games. With none, they are dated the day of the import.
    files = personal(models.JSONField(default=list))  # What became of each.
    players = personal(models.JSONField(default=dict))  # A player's id by each name in the files.
    at = models.DateTimeField(default=timezone.now)

    @property
    def subject(self) -> str:
        return f"game-import:{self.pk}"
