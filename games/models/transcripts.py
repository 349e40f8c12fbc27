from django.db import models

from games.models.games import Game


class TranscriptEvent(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="events", db_index=False)
    number = models.PositiveSmallIntegerField()
    move = models.CharField(max_length=100)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_event_for_a_number")]

    def __str__(self) -> str:
        return f"{self.number}. {self.move}"
