"""What an import added to a club's nights, so that it can be taken back."""

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from games.models import Game
from nights.models import Night
from tournaments.models import Import
from web.texts import code


class ImportedNight(models.Model):
    """A night that an import made, or added to."""

    batch = models.ForeignKey(Import, models.CASCADE, related_name="nights")
    night = models.ForeignKey(Night, models.CASCADE, related_name="imports")
    # These are by the id of a seat. A later import may correct the highlights that still stand as one gave them.
    highlights = code(models.JSONField(default=dict))
    replaced = code(models.JSONField(default=dict))  # What those of the club's own games were before, if anything.
    cards = code(models.JSONField(default=list))  # An attendance's id, with its figures before and after.
    dates = code(models.JSONField(default=list))  # Before and after, if the import gave the night another date.
    corrections = code(models.JSONField(default=list))  # The id of each game, and the revision that the import made.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["batch", "night"], name="one_row_for_an_imported_night")]


class ImportedGame(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="imported")
    batch = models.ForeignKey(Import, models.CASCADE, related_name="games")


class MovedGame(models.Model):
    """A night's game that an import gave another date or another player."""

    batch = models.ForeignKey(Import, models.CASCADE, related_name="moves")
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves")
    # Each has the date, the players by seat, and their cards for that night.
    before = code(models.JSONField(encoder=DjangoJSONEncoder))
    after = code(models.JSONField(encoder=DjangoJSONEncoder))
