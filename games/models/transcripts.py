from django.db import models

from games.models.games import Game, Seat


class TranscriptEvent(models.Model):
    """An entry in the referee's notation (rules/game.py) or, in an imported game, a line of its file."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="events", db_index=False)
    number = models.PositiveSmallIntegerField()
    move = models.TextField()
    rack = models.TextField(blank=True)
    announced = models.IntegerField(null=True)
    # Only a file states these; for a game kept here they follow from the replay.
    seat = models.PositiveSmallIntegerField(null=True)
    total = models.IntegerField(null=True)
    note = models.TextField(blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_event_for_a_number")]


class Highlights(models.Model):
    """What a seat adds to the statistics: from the transcript, or noted by hand for a game that has none."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="highlights")
    bingos = models.PositiveSmallIntegerField(null=True)
    best_word = models.CharField(max_length=45, blank=True)
    best_word_score = models.IntegerField(null=True)
    high_turn = models.IntegerField(null=True)
    is_from_sheet = models.BooleanField(default=False)
    bingos_missed = models.PositiveSmallIntegerField(null=True)  # Once reviewed, if any of its racks is known.


class Review(models.Model):
    """What a finished game's turns could have scored. It holds while the transcript is as it was."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    transcript_digest = models.CharField(max_length=64)
    words_name = models.CharField(max_length=200)
    turns = models.JSONField()  # As `games.analysis.review` gives them.
