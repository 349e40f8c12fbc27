import uuid
from typing import Self

from django.db import models
from django.urls import reverse

from clubs import names
from clubs.models.clubs import Club, Viewer


class PlayerQuerySet(models.QuerySet["Player"]):
    def visible_to(self, viewer: Viewer) -> Self:
        clubs = Club.objects.visible_to(viewer)
        return self.filter(models.Exists(Membership.objects.filter(player=models.OuterRef("pk"), club__in=clubs)))

    def members_of(self, club: Club) -> Self:
        return self.filter(memberships__club=club)

    def named_like(self, text: str) -> Self:
        """Every word typed is somewhere in the name, in any order, whatever the case and accents."""
        found = self
        for word in names.fold(text[: names.LONGEST_NAME]).split():
            found = found.filter(search_name__contains=word)
        return found


class Player(models.Model):
    """A person who plays, apart from any login or club. Two players may share a name."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=names.LONGEST_NAME)
    search_name = models.TextField()
    sort_name = models.TextField()

    objects = PlayerQuerySet.as_manager()

    class Meta:
        ordering = ["sort_name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("ratings:player", args=[self.pk])

    def set_name(self, name: str) -> Self:
        self.name = names.tidy(name)
        self.search_name = names.fold(self.name)
        self.sort_name = names.surname_first(self.name)
        return self


class Membership(models.Model):
    """Ties a player to a club. Nothing on it is public."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    joined_on = models.DateField()
    email = models.EmailField(blank=True)
    phone = models.CharField(max_length=40, blank=True)
    fixed_table = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership_in_a_club")]

    def __str__(self) -> str:
        return f"{self.player} of {self.club}"
