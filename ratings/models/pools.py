from typing import Self

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Viewer
from ratings.systems.catalogue import DEFAULT, SYSTEMS
from ratings.systems.interface import System
from web.texts import Whose, code, title_of


class PoolQuerySet(models.QuerySet["Pool"]):
    def of_club(self, club: Club) -> Self:
        """The club's own and those that it shares, its main one first."""
        return self.filter(uses__club=club, uses__is_accepted=True).order_by("-uses__is_main", "pk")

    def visible_to(self, viewer: Viewer) -> Self:
        uses = PoolClub.objects.filter(is_accepted=True, club__in=Club.objects.visible_to(viewer))
        return self.filter(pk__in=uses.values("pool"))


class Pool(models.Model):
    """The players and games that are rated together, by one system."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="own_pools")  # Whose directors set it up.
    name = title_of(_("Ratings"), models.CharField(max_length=200, blank=True))  # Usually the word list or language.
    system = code(models.CharField(max_length=20, default=DEFAULT))
    club_rules = models.BooleanField(default=False)  # NASPA's gentler rules for local events.
    is_shared = models.BooleanField(default=False)  # With other clubs, which makes its own club an association.
    needs_approval = models.BooleanField(default=False)  # Other clubs' events count once its own club says so.
    # Raised by every change to what is rated, so that a replay can tell that it read old figures.
    revision = models.PositiveIntegerField(default=0)
    stale_from = models.DateField(null=True)  # The first day that awaits a replay.
    # Replays are numbered as they start. Readers see the rows of the one named here, made under `rated_by`.
    replays_started = models.PositiveIntegerField(default=0)
    replay = models.PositiveIntegerField(default=0)
    rated_by = code(models.CharField(max_length=20, default=DEFAULT))
    comparison = code(models.JSONField(null=True))  # How well each system predicted it, when last asked.
    # By the id of a pool that its club has left: the `players` whose ratings it took from there, and `until` what day.
    # Of the moment when it left: `left_at`, the site's `last_period`, the other clubs' events that were `held`, and
    # how that pool was rated.
    carried = code(models.JSONField(default=dict))

    TEXTS = Whose(club="club")

    objects = PoolQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name or (gettext("Association rating") if self.is_shared else gettext("Club rating"))

    @property
    def subject(self) -> str:
        return f"pool:{self.pk}"

    @property
    def shown_system(self) -> System:
        return SYSTEMS[self.rated_by]


class PoolClub(models.Model):
    """A club's use of a pool: its own, or another club's by invitation."""

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="uses")
    club = models.ForeignKey(Club, models.CASCADE, related_name="pool_uses")
    is_accepted = models.BooleanField(default=True)
    is_main = models.BooleanField(default=False)  # Events go here unless they choose another.
    # The club's own pool, while the games that it brought from there await the officer.
    waiting_history = models.ForeignKey(Pool, models.SET_NULL, null=True, related_name="+")
    forecast = code(models.JSONField(null=True))  # What joining with its games would make of its members' ratings.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["pool", "club"], name="one_use_of_a_pool"),
            models.UniqueConstraint(fields=["club"], condition=models.Q(is_main=True), name="one_main_pool"),
        ]
