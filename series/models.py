import uuid
from decimal import Decimal
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Viewer
from tournaments.models import Division, Tournament
from web.texts import Whose, code, title_of


class SeriesQuerySet(models.QuerySet["Series"]):
    def visible_to(self, viewer: Viewer) -> Self:
        return self.filter(club__in=Club.objects.visible_to(viewer))

    def staffed_by(self, viewer: Viewer) -> Self:
        return self.filter(club__in=Club.objects.staffed_by(viewer))


class Series(models.Model):
    """How chosen events are added up. No points are stored, so its table follows corrections and merges."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    club = models.ForeignKey(Club, models.CASCADE, related_name="series")
    name = title_of(_("Series"), models.CharField(max_length=200))
    points = code(models.JSONField())  # By place, from first. They are decimal numbers, kept as text.
    best = models.PositiveSmallIntegerField(null=True)  # How many of a player's events count. With none, all do.
    qualifiers = models.PositiveSmallIntegerField(default=0)
    fewest_events = models.PositiveSmallIntegerField(default=0)  # That a qualifier must have played.
    created_at = models.DateTimeField(default=timezone.now)

    TEXTS = Whose(club="club")

    objects = SeriesQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("series:series", args=[self.pk])

    @property
    def subject(self) -> str:
        return f"series:{self.pk}"


class SeriesEvent(models.Model):
    series = models.ForeignKey(Series, models.CASCADE, related_name="events")
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="in_series")
    weight = models.DecimalField(max_digits=5, decimal_places=2, default=1)
    division_weights = code(models.JSONField(default=dict))  # By division's id, as text. One that is not here has 1.

    class Meta:
        ordering = ["tournament__starts_on", "id"]
        constraints = [models.UniqueConstraint(fields=["series", "tournament"], name="once_in_a_series")]

    def weight_of(self, division: Division) -> Decimal:
        """The division's own, which multiplies the event's."""
        return Decimal(self.division_weights.get(str(division.pk), 1))


class League(models.Model):
    """One season. Its players, fixtures, results and deadline are its tournament's."""

    class UnplayedRule(models.TextChoices):
        BOTH_LOSE = "both_lose", _("Both players lose it")
        DRAWN = "drawn", _("It is a tie")
        VOID = "void", _("It does not count")

    tournament = models.OneToOneField(Tournament, models.CASCADE, primary_key=True, related_name="league")
    by_teams = models.BooleanField(default=False)
    meetings = models.PositiveSmallIntegerField(default=1)
    promoted = models.PositiveSmallIntegerField(default=1)  # So many go up from each division, and as many go down.
    unplayed = models.CharField(max_length=10, choices=UnplayedRule, default=UnplayedRule.BOTH_LOSE)
    fixtures_published = models.BooleanField(default=False)
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="following")

    class Meta:
        ordering = ["-tournament__starts_on"]

    def __str__(self) -> str:
        return self.tournament.name

    def get_absolute_url(self) -> str:
        return reverse("series:league", args=[self.pk])
