"""What people decided: the events to rate, seeds and adjustments."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Player
from games.models import Game
from ratings.models.pools import Pool
from web.texts import Whose, code, free_text, title_of


class Seed(models.Model):
    """A director's word on a player's strength, which their first rated games start from, whenever those were."""

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="seeds")
    player = models.ForeignKey(Player, models.CASCADE, related_name="seeds")
    rating = models.SmallIntegerField()
    system = code(models.CharField(max_length=20))  # Whose scale it is on.
    dated = models.DateField()
    # The pool whose games it sums up. It goes if those games are brought here, which would count them twice.
    carried_from = models.ForeignKey(Pool, models.SET_NULL, null=True, related_name="+")


class Period(models.Model):
    """One step of a pool's history: a tournament, a night, a league's game or an adjustment."""

    class Hold(models.TextChoices):
        WAITING = "waiting"
        SENT_BACK = "sent_back"

    CARRIED = "carried:"  # A rating from an association that was left has the subject "carried:<its pool>:<id>".

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="periods")
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    subject = code(models.CharField(max_length=80, db_index=True))  # The event that it stands for: "tournament:<id>".
    # Both blank if the event is private.
    name = title_of(_("Tournament"), models.CharField(max_length=200, blank=True))
    url = code(models.CharField(max_length=200, blank=True))
    played_on = models.DateField()
    replay = models.PositiveIntegerField(default=0)  # Whose changes readers see.
    is_withdrawn = models.BooleanField(default=False)  # It goes when the replay without it is ready.
    hold = models.CharField(max_length=10, choices=Hold, blank=True, default="")  # Why it does not count yet.
    # What the officer who sent it back wrote.
    hold_reason = free_text(_("Reason"), models.TextField(blank=True, default=""))
    approved_at = models.DateTimeField(null=True)

    TEXTS = Whose(club="club")

    class Meta:
        ordering = ["played_on", "id"]
        constraints = [models.UniqueConstraint(fields=["pool", "subject"], name="one_period_for_an_event")]

    def __str__(self) -> str:
        return self.name

    @property
    def carried_from(self) -> int:
        """The pool whose games it sums up, if it `is_carried`."""
        return int(self.subject.split(":")[1])

    @property
    def is_carried(self) -> bool:
        return self.subject.startswith(self.CARRIED)

    @property
    def has_rounds(self) -> bool:
        """A club night hands all its games over as one round."""
        return self.games.filter(round__gt=1).exists()


class PeriodGame(models.Model):
    period = models.ForeignKey(Period, models.CASCADE, related_name="games")
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="period_game")
    division = models.PositiveSmallIntegerField()
    round = models.PositiveSmallIntegerField()


class Adjustment(models.Model):
    """A rating set by hand, with its reason in the club's log, or carried over from an association that was left."""

    NEWCOMER = "newcomer"  # As `previous`, for someone's first event there, if they had no starting rating.

    period = models.OneToOneField(Period, models.CASCADE, related_name="adjustment")
    player = models.ForeignKey(Player, models.CASCADE, related_name="rating_adjustments")
    rating = models.SmallIntegerField()
    system = code(models.CharField(max_length=20))  # Whose scale it is on.
    exact = code(models.TextField(blank=True, default=""))  # Of one that is carried over: all that its system knew.
    # With this, the state that `exact` followed there, only the change between the two is carried over.
    previous = code(models.TextField(blank=True, default=""))
