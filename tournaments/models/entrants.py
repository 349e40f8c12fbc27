from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _

from clubs.links import first_counter
from clubs.models import Player
from tournaments.models.tournaments import Division
from web.texts import Whose, code, free_text, title_of


class Marks(NamedTuple):
    """What follows a name that someone else has too. Each form has its own, or a mark would betray a hidden name."""

    shown: int | None = None
    full: int | None = None


def marked(name: str, mark: int | None) -> str:
    return f"{name} ({mark})" if mark else name


class Entrant(models.Model):
    class Missed(models.TextChoices):
        """What a round counts as for someone who is not there."""

        DID_NOT_PLAY = "did_not_play", _("did not play")
        FORFEIT = "forfeit", _("forfeit")
        BYE = "bye", _("bye")

    division = models.ForeignKey(Division, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    seed_rating = models.SmallIntegerField(null=True)  # Frozen on entry.
    number = models.PositiveSmallIntegerField(null=True)  # Given when the entrant's first round is published.
    is_withdrawn = models.BooleanField(default=False)
    missed_as = models.CharField(max_length=12, choices=Missed, default=Missed.DID_NOT_PLAY)
    # For a league's leaver: none of their games counts in the standings, for them or for their opponents.
    is_struck_out = models.BooleanField(default=False)
    # In a league: the leaver whose remaining fixtures they took over.
    stands_in_for = models.ForeignKey("self", models.SET_NULL, null=True, related_name="stand_ins")
    is_checked_in = models.BooleanField(default=False)
    link_counter = models.PositiveIntegerField(default=first_counter)  # Raised to revoke the player's QR code.
    # The two parts of their link, if another site gave it out. It is the same on both, so that a card works on either.
    card = code(models.CharField(max_length=60, blank=True, db_index=True))
    team = title_of(_("Team"), models.CharField(max_length=200, blank=True))
    category = title_of(_("Category"), models.CharField(max_length=200, blank=True))  # Such as an age group.
    # Frozen on entry. Someone whom a director entered before the event had a fee has none, and owes the event's.
    fee_due = models.DecimalField(max_digits=11, decimal_places=2, null=True)
    fixed_table = models.PositiveSmallIntegerField(null=True)  # Copied from the membership on entry. Never public.
    # Rounds missed before arriving that count as ties for pairing, though never in the standings.
    ties_for_pairing = models.PositiveSmallIntegerField(default=0)

    TEXTS = Whose(club="division__tournament__club")

    marks = Marks()  # Not stored. A page that lists namesakes sets them, with `namesakes.tell_apart`.

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["division", "player"], name="one_entry_in_a_division")]

    def __str__(self) -> str:
        return marked(self.player.name, self.marks.shown)

    @property
    def full_name(self) -> str:
        """For the event's staff, who know a player by name whatever the public sees."""
        return marked(self.own_name, self.marks.full)

    @property
    def own_name(self) -> str:
        """The full name with no mark, as files give it."""
        return self.player.full_name_for(club__tournaments__divisions=self.division_id)

    @property
    def folded_name(self) -> str:
        """What the desk searches."""
        return self.player.full_search_name if self.own_name == self.player.full_name else self.player.search_name

    @property
    def is_outside_limits(self) -> bool:
        return not self.division.admits(self.seed_rating)

    @property
    def seeding(self) -> tuple[bool, int, int, int]:
        """Sorts by player number, or by rating for those who have none yet."""
        return self.number is None, self.number or 0, -(self.seed_rating or 0), self.pk


class Penalty(models.Model):
    """A director's adjustment to someone's spread, which leaves every game's scores alone."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="penalties")
    round = models.PositiveSmallIntegerField()
    spread = models.SmallIntegerField()
    reason = free_text(_("Reason"), models.TextField())

    TEXTS = Whose(
        club="entrant__division__tournament__club",
        own="entrant__division__tournament__divisions__entrants__player",
        about="entrant__player",
    )
