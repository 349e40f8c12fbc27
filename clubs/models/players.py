import uuid
from collections.abc import Iterable, Sequence
from typing import Any, Self

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from clubs import names
from clubs.models.clubs import Club, Viewer
from text.names import LONGEST_NAME, fold, search_words, shortened
from text.sorting import stored_key
from web.sorting import by_name
from web.texts import code, personal


class PlayerQuerySet(models.QuerySet["Player"]):
    def visible_to(self, viewer: Viewer) -> Self:
        clubs = Club.objects.visible_to(viewer)
        return self.filter(models.Exists(Membership.objects.filter(player=models.OuterRef("pk"), club__in=clubs)))

    def holds_its_player(self) -> models.Exists:
        """To filter rows that have a player. With `player__in`, SQLite would first list everyone on the site."""
        return models.Exists(self.filter(pk=models.OuterRef("player")))

    def named_openly(self, viewer: Viewer) -> Self:
        """Those whose full name the viewer knows already."""
        own = Membership.objects.filter(club__in=Club.objects.staffed_by(viewer), is_erased=False).values("player")
        return self.visible_to(viewer).filter(models.Q(privacy=Player.Privacy.FULL) | models.Q(pk__in=own))

    def members_of(self, club: Club) -> Self:
        """With those who have left, whose games may still be typed up, but not the erased."""
        return self.filter(memberships__club=club, memberships__is_erased=False)

    def present_members_of(self, club: Club) -> Self:
        has_left = club.memberships.filter(left_on__lte=club.today())
        return self.members_of(club).exclude(pk__in=has_left.values("player"))

    def named_like(self, text: str, *, in_full: bool = False) -> Self:
        """Every word typed is somewhere in the name, whatever the case and accents. `in_full` is for directors."""
        found = self
        for word in fold(text[:LONGEST_NAME]).split():
            found = (
                found.filter(full_search_name__contains=word) if in_full else found.filter(search_name__contains=word)
            )
        return found

    def bulk_create(self, objs: Iterable["Player"], *args: Any, **kwargs: Any) -> list["Player"]:
        players = super().bulk_create(objs, *args, **kwargs)
        NameWord.index([player for player in players if player.has_new_name])
        return players


class Player(models.Model):
    """A person who plays, apart from any login or club. Two players may share a name."""

    class Privacy(models.TextChoices):
        """From the most open to the strictest."""

        FULL = "full", _("The full name")
        SHORT = "short", _("First name and initial")
        HIDDEN = "hidden", _("No name, only a number")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    # Only directors' pages and files may show these two.
    full_name = personal(models.CharField(max_length=LONGEST_NAME))
    full_search_name = personal(models.TextField())
    privacy = models.CharField(max_length=6, choices=Privacy, default=Privacy.FULL)
    is_privacy_chosen = models.BooleanField(default=False)  # Then a junior event leaves it as it is.
    # When `privacy` last changed, in seconds. By it a laptop tells a new choice from a home that was restored.
    privacy_set_at = models.FloatField(default=0)
    is_erased_somewhere = models.BooleanField(default=False)  # A club has erased them, and must not see `full_name`.
    # On a laptop, for a walk-in whom the event's home knows already: the number that stands in for them there.
    home_number = models.PositiveIntegerField(null=True)
    # What everyone sees. `set_name` derives these three, so that no page can forget a player's choice.
    name = personal(models.CharField(max_length=LONGEST_NAME))
    search_name = personal(models.TextField())
    sort_name = personal(models.TextField())
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")

    objects = PlayerQuerySet.as_manager()
    has_new_name = False

    class Meta:
        ordering = ["sort_name", "id"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        if self.has_new_name:
            self.words.all().delete()
            NameWord.index([self])

    def get_absolute_url(self) -> str:
        return reverse("ratings:player", args=[self.pk])

    def as_merged(self) -> "Player":
        """Whoever stands for this player now: themselves, unless they were merged into another."""
        return self.merged_into.as_merged() if self.merged_into else self

    @property
    def stand_in(self) -> str:
        """What is shown for someone who is hidden or erased."""
        return f"#{self.home_number or self.id.int % 90_000 + 10_000}"

    @property
    def sort_key(self) -> str:
        """For lists that people read. `sort_name` is the same in every language."""
        return by_name(self.name)

    def shown_form(self, name: str) -> str:
        if self.privacy == self.Privacy.HIDDEN:
            return self.stand_in
        return shortened(name) if self.privacy == self.Privacy.SHORT else name

    def full_name_for(self, **club: object) -> str:
        """What the staff of a club may see. `club` is a filter on `Membership` that finds it, such as `club=<id>`.

        A club that has erased someone sees only what everyone does, although another club keeps the name.
        """
        is_erased = self.is_erased_somewhere and self.memberships.filter(is_erased=True, **club).exists()
        return self.name if is_erased else self.full_name

    def set_name(self, name: str) -> Self:
        """Give the full name."""
        self.full_name = names.tidy(name)
        self.full_search_name = fold(self.full_name)
        self.name = self.shown_form(self.full_name)
        self.has_new_name = True
        self.search_name = fold(self.name)
        self.sort_name = stored_key(self.name)
        return self


class FormerName(models.Model):
    """A name that a player had, or was shown by. Hiding and erasing take it out of free text too."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")  # The one in which it was changed.
    name = personal(models.CharField(max_length=LONGEST_NAME))

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "club", "name"], name="a_former_name_once")]


class NameWord(models.Model):
    """The search index: a folded word of a shown name. It is kept in hex, which every database sorts alike."""

    LONGEST = 30

    player = models.ForeignKey(Player, models.CASCADE, related_name="words", db_index=False)
    key = personal(models.CharField(max_length=8 * LONGEST))
    backwards = personal(models.CharField(max_length=8 * LONGEST))

    class Meta:
        indexes = [models.Index(fields=pair) for pair in (["key", "player"], ["backwards", "key"], ["player", "key"])]

    def __str__(self) -> str:
        return bytes.fromhex(self.key).decode()

    @staticmethod
    def key_of(word: str) -> str:
        return word.encode().hex()

    @classmethod
    def index(cls, players: Sequence[Player]) -> None:
        NameWord.objects.bulk_create(
            NameWord(player=player, key=cls.key_of(word), backwards=cls.key_of(word[::-1]))
            for player in players
            for word in {word[: cls.LONGEST] for word in search_words(player.search_name)}
        )


class Membership(models.Model):
    """Ties a player to a club. Nothing on it is public."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    joined_on = models.DateField(null=True)  # Unknown for someone who came in a file or a list that did not say.
    left_on = models.DateField(null=True)
    email = personal(models.EmailField(blank=True))
    phone = personal(models.CharField(max_length=40, blank=True))
    federation_numbers = personal(models.CharField(max_length=200, blank=True))
    access_needs = personal(models.CharField(max_length=200, blank=True))
    fixed_table = models.PositiveSmallIntegerField(null=True)
    country = personal(models.CharField(max_length=60, blank=True))
    birth_year = models.PositiveSmallIntegerField(null=True)
    language = code(models.CharField(max_length=10, blank=True))  # Of their mail. With none, the sender's.
    link_counter = models.PositiveIntegerField(default=0)  # Raised to revoke the link to their own page.
    is_edited = models.BooleanField(default=False)  # Someone has worked on it, so undoing its import leaves it.
    is_erased = models.BooleanField(default=False)  # The row stays, so that opponents' pages can link to the games.
    # They had been erased, and a restore brought their data back. The directors are reminded until they decide.
    was_erased = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership_in_a_club")]


class Dues(models.Model):
    """A note that a member paid. Tilehall takes no money."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="dues")
    player = models.ForeignKey(Player, models.CASCADE, related_name="dues")
    amount = models.DecimalField(max_digits=11, decimal_places=2)
    paid_on = models.DateField()
    until = models.DateField()

    class Meta:
        ordering = ["-until", "-id"]


class FormerLink(models.Model):
    """The link to a duplicate's own page, which opens that of whoever they were merged into."""

    id = models.BigIntegerField(primary_key=True)  # Of the membership that the duplicate had.
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    link_counter = models.PositiveIntegerField()
