import uuid
from datetime import date, timedelta
from typing import Self, TypeAlias
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from clubs.models.accounts import User
from web.texts import Whose, code, free_text, title_of

Viewer: TypeAlias = User | AnonymousUser


class ClubQuerySet(models.QuerySet["Club"]):
    def public(self) -> Self:
        return self.filter(is_public=True)

    def staffed_by(self, viewer: Viewer) -> Self:
        """The clubs in which the viewer is a director or a desk helper."""
        return self.filter(roles__user=viewer) if isinstance(viewer, User) else self.none()

    def visible_to(self, viewer: Viewer) -> Self:
        return self.filter(models.Q(is_public=True) | models.Q(pk__in=Club.objects.staffed_by(viewer)))


class Club(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    slug = code(models.SlugField(max_length=60, unique=True))
    name = title_of(_("Club"), models.CharField(max_length=200))
    time_zone = code(models.CharField(max_length=64, default="UTC"))
    is_public = models.BooleanField(default=True)
    is_guest = models.BooleanField(default=False)  # It only holds the events that were borrowed from its namesake.
    meets_on = models.PositiveSmallIntegerField(null=True, choices=WEEKDAYS)  # Monday is 0.
    meets_at = models.TimeField(null=True)
    venue = free_text(_("Club"), models.CharField(max_length=200, blank=True))
    about = free_text(_("Club"), models.TextField(blank=True))
    usual_rules = code(models.CharField(max_length=200, default="classic"))  # A preset, or the key of its own rule set.

    TEXTS = Whose(club="pk", public="is_public")

    objects = ClubQuerySet.as_manager()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:club", args=[self.slug])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)

    @property
    def next_night(self) -> date | None:
        today = self.today()
        return None if self.meets_on is None else today + timedelta((self.meets_on - today.weekday()) % 7)


class Affiliation(models.Model):
    """A club has been in an association. It stays when the club leaves, as the association's texts about it do."""

    association = models.ForeignKey(Club, models.CASCADE, related_name="affiliates")
    club = models.ForeignKey(Club, models.CASCADE, related_name="affiliations")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["association", "club"], name="affiliated_once")]


class Role(models.Model):
    class Kind(models.TextChoices):
        DIRECTOR = "director", _("director")
        HELPER = "helper", _("desk helper")

    club = models.ForeignKey(Club, models.CASCADE, related_name="roles")
    user = models.ForeignKey(User, models.CASCADE, related_name="roles")
    kind = models.CharField(max_length=10, choices=Kind)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_role_in_a_club")]


class StaffInvitationQuerySet(models.QuerySet["StaffInvitation"]):
    def valid(self) -> Self:
        return self.filter(created_at__gt=timezone.now() - timedelta(days=7))


class StaffInvitation(models.Model):
    """A link that gives a role, once."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="invitations")
    kind = models.CharField(max_length=10, choices=Role.Kind)
    digest = code(models.CharField(max_length=64, unique=True))
    author = models.ForeignKey(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    objects = StaffInvitationQuerySet.as_manager()
