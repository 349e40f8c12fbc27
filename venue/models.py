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
        TAKEN = "taken"  # On a laptop: another one opened the same file, and reached the home first.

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
    needs_a_look = models.BooleanField(default=False)  # Something did not travel, and no director has dealt with it.

    # At the home.
    holder = code(models.CharField(max_length=64, blank=True))  # A hash of the secret of the one laptop that has it.
    players = code(models.JSONField(default=dict))  # Our id for each of the laptop's players.
    added = code(models.JSONField(default=list))  # Our ids of the walk-ins who were not members.
    # By the laptop's id for each: a digest of the name that was `typed`, the members `offered`, and the one `chosen`.
    walk_ins = code(models.JSONField(default=dict))
    was_handed_back = models.BooleanField(default=False)  # When the laptop learnt of a recall.
    own_payments = code(models.JSONField(default=list))  # The ids of those that the laptop's last whole copy lacked.
    seen_version = models.PositiveIntegerField(default=0)  # The event's, on the laptop.

    # On the laptop.
    link = code(models.CharField(max_length=500, blank=True))
    sent_mark = code(models.CharField(max_length=200, blank=True))  # The event's `change_mark` as the home last had it.
    trouble = personal(models.TextField(blank=True))  # Why the last exchange failed.
    trouble_code = code(models.CharField(max_length=40, blank=True))
    clock_error = models.IntegerField(default=0)  # Seconds by which our time is ahead of the home's.
    # Whether each forwarded claim was accepted, until the home knows.
    taken_claims = code(models.JSONField(default=dict))
    names_digest = code(models.CharField(max_length=64, blank=True))  # Of what the home last said about the players.
    home_privacy = code(models.JSONField(default=dict))  # By player, how the home last said that it shows their name.
    home_names = code(models.JSONField(default=dict))  # By player, a digest of the name that the home last gave.
    news = personal(models.JSONField(default=dict))  # What the home last said of `walk_ins`, `entries` and `leavers`.
    answers = code(models.JSONField(default=dict))  # By walk-in: the member whom the desk chose, or "new".
    dealt_with = code(models.JSONField(default=list))  # The keys of the entries and leavers that need no more.
    # The moments of the home's changes that this laptop's copy replaced after a recall.
    replaced = code(models.JSONField(default=list))
    # A new link's copy of the event, while the director chooses between it and this laptop's.
    rival = models.BinaryField(null=True)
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
