from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models import Player
from tournaments.models.tournaments import Division, Tournament


class SignUp(models.Model):
    """Someone's entry form. Only they and the directors see it. Accepting it makes an entrant."""

    class State(models.TextChoices):
        PLACED = "placed", _("has a place")
        WAITING = "waiting", _("on the waiting list")
        ACCEPTED = "accepted", _("accepted")  # From then on it is the entrant who holds the place.
        WITHDRAWN = "withdrawn", _("withdrawn")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="sign_ups")
    state = models.CharField(max_length=10, choices=State, default=State.PLACED)
    # Set by a director, or by the member's own link. Never by what a visitor typed.
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="sign_ups")
    name = models.CharField(max_length=200)
    email = models.EmailField(blank=True)
    phone = models.CharField(max_length=40, blank=True)
    rating = models.PositiveSmallIntegerField(null=True)  # As they gave it.
    division = models.ForeignKey(Division, models.SET_NULL, null=True, related_name="+")
    team = models.CharField(max_length=200, blank=True)
    category = models.CharField(max_length=200, blank=True)
    fee_tier = models.CharField(max_length=200, blank=True)
    fee_due = models.DecimalField(max_digits=11, decimal_places=2, null=True)  # With none, the event's entry fee.
    fee_paid = models.DecimalField(max_digits=11, decimal_places=2, null=True)  # The entrant's counts, if there is one.
    answers = models.JSONField(default=dict)  # By the text of the question.
    language = models.CharField(max_length=10, blank=True)
    source = models.CharField(max_length=40, blank=True)  # A keyed hash of the network address that sent it.
    link_counter = models.PositiveIntegerField(default=0)  # Raised to revoke its link.
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name
