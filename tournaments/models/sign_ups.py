from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.links import first_counter
from clubs.models import Player
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Division, Tournament
from web.texts import Whose, code, free_text, personal, title_of

# An accepted sign-up leaves these fields empty, as its entrant has them.
HELD_BY_THE_ENTRANT: dict[str, Any] = {"team": "", "category": "", "fee_due": None}


class EntryGroup(models.Model):
    """Several people whom one person entered, such as a family or a class. Its link manages all their entries."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entry_groups")
    email = personal(models.EmailField(blank=True))  # The only address that its link is sent to.
    link_counter = models.PositiveIntegerField(default=first_counter)  # Raised to revoke its link.


class SignUp(models.Model):
    """Someone's entry form. Only they and the directors see it.

    Accepting it makes an entrant, who from then on holds its place, team, category and fee.
    """

    class State(models.TextChoices):
        PLACED = "placed", _("has a place")
        WAITING = "waiting", _("on the waiting list")
        ACCEPTED = "accepted", _("accepted")
        REMOVED = "removed", _("withdrawn")  # Its entrant was taken off the list. It is accepted again if they return.
        WITHDRAWN = "withdrawn", _("withdrawn")
        FOLDED = "folded", _("joined to an earlier entry")

    ONCE_ACCEPTED = (State.ACCEPTED, State.REMOVED)
    UNANSWERED = (State.PLACED, State.WAITING)
    GONE = (State.REMOVED, State.WITHDRAWN, State.FOLDED)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="sign_ups")
    state = models.CharField(max_length=10, choices=State, default=State.PLACED)
    entrant = models.ForeignKey(Entrant, models.RESTRICT, null=True, related_name="sign_ups")
    # Set by a director, or by the member's own link. Never by what a visitor typed.
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="sign_ups")
    group = models.ForeignKey(EntryGroup, models.SET_NULL, null=True, related_name="sign_ups")
    folded_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="folded")
    # The sender of this folded entry is known to be the same person, so its link opens the one that it was folded into.
    leads_on = models.BooleanField(default=False)
    name = personal(models.CharField(max_length=200))
    email = personal(models.EmailField(blank=True))
    # Its address was the member's, so its letters follow the member's address, name and language.
    follows_member = models.BooleanField(default=False)
    # It came through the member's own link, or gave their address. Any other may hold a stranger's details.
    is_members_own = models.BooleanField(default=False)
    # A venue's desk made it an entrant, during the present loan.
    is_added_at_venue = models.BooleanField(default=False)
    is_leaving = models.BooleanField(default=False)  # It was withdrawn while its event was at the venue.
    told = models.CharField(max_length=10, choices=State, blank=True)  # How it stood at its last letter.
    phone = personal(models.CharField(max_length=40, blank=True))
    rating = models.PositiveSmallIntegerField(null=True)  # As they gave it.
    gave_rating = models.BooleanField(default=False)  # Its player had none, and so started from that one.
    division = models.ForeignKey(Division, models.SET_NULL, null=True, related_name="+")  # The one asked for.
    team = title_of(_("Team"), models.CharField(max_length=200, blank=True))
    category = title_of(_("Category"), models.CharField(max_length=200, blank=True))
    fee_tier = title_of(_("Fee"), models.CharField(max_length=200, blank=True))
    fee_due = models.DecimalField(max_digits=11, decimal_places=2, null=True)  # Frozen on entry.
    answers = free_text(_("Sign-up"), models.JSONField(default=dict))  # By the text of the question.
    language = code(models.CharField(max_length=10, blank=True))
    source = code(models.CharField(max_length=40, blank=True))  # A keyed hash of the network address that sent it.
    link_counter = models.PositiveIntegerField(default=first_counter)  # Raised to revoke its link.
    at = models.DateTimeField(default=timezone.now)

    TEXTS = Whose(club="tournament__club", own="tournament__divisions__entrants__player")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(state="accepted", entrant__isnull=False, **HELD_BY_THE_ENTRANT)
                | (~models.Q(state="accepted") & models.Q(entrant=None)),
                name="an_accepted_entry_is_held_by_its_entrant",
            )
        ]

    def __str__(self) -> str:
        return self.name
