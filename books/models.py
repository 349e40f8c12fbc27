"""What an import added to a club's nights, so that it can be taken back."""

from django.db import models

from games.models import Game
from nights.models import Night
from tournaments.models import Import
from web.texts import code


class ImportedNight(models.Model):
    """A night that an import made, or added to."""

    batch = models.ForeignKey(Import, models.CASCADE, related_name="nights")
    night = models.ForeignKey(Night, models.CASCADE, related_name="imports")
    # Of what the night had already. Each highlight is the id of its seat or its attendance, and then its figures.
    highlights = code(models.JSONField(default=list))
    cards = code(models.JSONField(default=list))
    corrections = code(models.JSONField(default=list))  # The id of each game, and the revision that the import made.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["batch", "night"], name="one_row_for_an_imported_night")]


class ImportedGame(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="imported")
    batch = models.ForeignKey(Import, models.CASCADE, related_name="games")
