import uuid
from typing import Self

from django.db import models
from django.utils import timezone

from clubs.models import Club, User
from tournaments.models import Tournament
from web.texts import code, personal


class LoanQuerySet(models.QuerySet["Loan"]):
    def open(self) -> Self:
        return self.filter(state__in=Loan.OPEN_STATES)


class Loan(models.Model):
    """One stay of an event at a venue. Its home and the laptop each keep a row, under the same id."""

    class State(models.TextChoices):
        OFFERED = "offered"  # The link exists, and no laptop has used it.
        OUT = "out"
        RETURNING = "returning"  # The laptop takes no more changes, and has not heard that the home has them all.
        RETURNED = "returned"
        RECALLED = "recalled"

    OPEN_STATES = (State.OFFERED, State.OUT, State.RETURNING)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    club = models.ForeignKey(Club, models.CASCADE, related_name="loans")
    # A link for publishing has none until the laptop's first copy.
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="loans")
    is_home = models.BooleanField()
    state = models.CharField(max_length=10, choices=State, default=State.OFFERED)
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    number = models.PositiveIntegerField(default=0)  # Of the last copy that the laptop made, or the home stored.
    created_at = models.DateTimeField(default=timezone.now)
    heard_at = models.DateTimeField(null=True)  # From the other side.

    # At the home.
    holder = code(models.CharField(max_length=64, blank=True))  # A hash of the secret of the one laptop that has it.
    players = code(models.JSONField(default=dict))  # Our id for each of the laptop's players.
    added = code(models.JSONField(default=list))  # Our ids of the walk-ins who were not members.
    seen_version = models.PositiveIntegerField(default=0)  # The event's, on the laptop.

    # On the laptop.
    link = code(models.CharField(max_length=500, blank=True))
    sent_mark = code(models.CharField(max_length=200, blank=True))  # The event's `change_mark` as the home last had it.
    trouble = personal(models.TextField(blank=True))  # Why the last exchange failed.
    clock_error = models.IntegerField(default=0)  # Seconds by which our time is ahead of the home's.
    # Whether each forwarded claim was accepted, until the home knows.
    taken_claims = code(models.JSONField(default=dict))
    names_digest = code(models.CharField(max_length=64, blank=True))  # Of what the home last said about the players.
    home_privacy = code(models.JSONField(default=dict))  # By player, how the home last said that it shows their name.
    lacking = personal(models.JSONField(default=list))  # Results that were entered here and never reached the home.

    objects = LoanQuerySet.as_manager()

    class Meta:
        ordering = ["created_at"]

    @property
    def subject(self) -> str:
        """What its link and its job know it by."""
        return f"loan:{self.pk}"

    @property
    def event(self) -> Tournament:
        if self.tournament is None:
            raise LookupError("no copy of the event has arrived")
        return self.tournament


class Twin(models.Model):
    """Our id for a row that was made on the other side."""

    loan = models.ForeignKey(Loan, models.CASCADE, related_name="twins", db_index=False)
    table = code(models.CharField(max_length=40))
    in_copy = models.BigIntegerField()
    here = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["loan", "table", "in_copy"], name="one_twin_for_a_row")]
