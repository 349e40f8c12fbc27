from django.db import models
from django.utils import timezone

from tournaments.models.tournaments import Tournament


class SignUp(models.Model):
    """A visitor's wish to play. Only directors see it, and it goes once they have answered."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="sign_ups")
    name = models.CharField(max_length=200)
    email = models.EmailField(blank=True)
    phone = models.CharField(max_length=40, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name
