from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models.games import Game, Seat
from web.texts import Whose, code, free_text, title_of


class TranscriptEvent(models.Model):
    """An entry in the referee's notation (rules/game.py) or, in an imported game, a line of its file."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="events", db_index=False)
    number = models.PositiveSmallIntegerField()
    move = free_text(_("Game"), models.TextField(), prefix="note ")
    rack = code(models.TextField(blank=True))
    announced = models.IntegerField(null=True)
    # Only a file states these; for a game kept here they follow from the replay.
    seat = models.PositiveSmallIntegerField(null=True)
    total = models.IntegerField(null=True)
    note = free_text(_("Game"), models.TextField(blank=True))

    TEXTS = Whose(club="game__club", about="game__seats__player", public="game__is_public")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_event_for_a_number")]


class Highlights(models.Model):
    """What a seat adds to the statistics: from the transcript, or noted by hand for a game that has none."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="highlights")
    bingos = models.PositiveSmallIntegerField(null=True)
    best_word = code(models.CharField(max_length=45, blank=True))
    best_word_score = models.IntegerField(null=True)
    high_turn = models.IntegerField(null=True)
    is_from_sheet = models.BooleanField(default=False)
    bingos_missed = models.PositiveSmallIntegerField(null=True)  # Once reviewed, if any of its racks is known.


class Review(models.Model):
    """What a finished game's turns could have scored. It holds while the transcript is as it was."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    transcript_digest = code(models.CharField(max_length=64))
    words_name = title_of(_("Word list"), models.CharField(max_length=200))
    turns = code(models.JSONField())  # As `games.analysis.review` gives them.

    TEXTS = Whose(club="game__club")
