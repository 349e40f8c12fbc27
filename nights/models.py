import uuid
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from clubs.models import Club, Player, Viewer
from games.models import Game
from ratings.models import Pool
from web.texts import Whose, code, free_text, title_of

LONGEST_NOTE = 500  # The weekly sheet has room for this.


class NightQuerySet(models.QuerySet["Night"]):
    def staffed_by(self, viewer: Viewer) -> Self:
        return self.filter(club__in=Club.objects.staffed_by(viewer)).select_related("club")

    def visible_to(self, viewer: Viewer) -> Self:
        return self.filter(club__in=Club.objects.visible_to(viewer)).select_related("club")


class Night(models.Model):
    """Not a small tournament: there is no fixed field, and there may be no rounds."""

    class Style(models.TextChoices):
        FREE = "free", _("As people come free")
        RECORD = "record", _("Everyone at once, by tonight's record")

    class FirstGame(models.TextChoices):
        RATING = "rating", _("By rating")
        DRAW = "draw", _("By draw")

    class OddOne(models.TextChoices):
        ROTA = "rota", _("Someone sits out, by rota")
        THREE = "three", _("Three share a board, unrated")

    # What the next night starts with.
    SETTINGS = (
        "style",
        "first_game",
        "odd_one",
        "rules",
        "pool",
        "is_rated",
        "rates_newcomers",
        "accepts_one_claim",
        "fee",
        "first_visit_free",
    )

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    club = models.ForeignKey(Club, models.CASCADE, related_name="nights")
    played_on = models.DateField()
    style = models.CharField(_("Pairing"), max_length=10, choices=Style, default=Style.FREE)
    first_game = models.CharField(_("First game"), max_length=10, choices=FirstGame, default=FirstGame.RATING)
    odd_one = models.CharField(_("With an odd number"), max_length=10, choices=OddOne, default=OddOne.ROTA)
    rules = code(models.CharField(_("Rules"), max_length=200, default="classic"))
    pool = models.ForeignKey(Pool, models.SET_NULL, null=True, blank=True, related_name="+")
    is_rated = models.BooleanField(_("Counts for ratings"), default=True)
    rates_newcomers = models.BooleanField(_("A newcomer's games are rated too"), default=True)
    accepts_one_claim = models.BooleanField(_("One player's phone is enough for a result"), default=True)
    fee = models.DecimalField(_("Fee"), max_digits=11, decimal_places=2, default=0)
    first_visit_free = models.BooleanField(_("The first visit is free"), default=True)
    link_counter = models.PositiveIntegerField(default=0)  # Raised to revoke the night's QR code.
    version = models.PositiveIntegerField(default=0)  # Raised by every change; screens poll it.
    closed_at = models.DateTimeField(null=True)
    note = free_text(_("Club night"), models.TextField(blank=True))  # The secretary's paragraph on the weekly sheet.
    is_imported = models.BooleanField(default=False)

    TEXTS = Whose(club="club", about="club__memberships__player")  # A paragraph speaks of the absent too.

    objects = NightQuerySet.as_manager()

    class Meta:
        ordering = ["-played_on"]
        constraints = [models.UniqueConstraint(fields=["club", "played_on"], name="one_night_on_a_date")]

    def get_absolute_url(self) -> str:
        return reverse("nights:night", args=[self.pk])

    @property
    def subject(self) -> str:
        return f"night:{self.pk}"


class Attendance(models.Model):
    class State(models.TextChoices):
        """Playing is not stored: it is having a game with no result."""

        WAITING = "waiting", _("waiting")
        RESTING = "resting", _("resting")
        GONE = "gone", _("gone")

    night = models.ForeignKey(Night, models.CASCADE, related_name="attendance")
    player = models.ForeignKey(Player, models.PROTECT, related_name="attendance")
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    free_since = models.DateTimeField(default=timezone.now)
    is_newcomer = models.BooleanField(default=False)
    is_last_game = models.BooleanField(default=False)
    # Blank for someone who will play with any.
    word_list = title_of(_("Word list"), models.CharField(max_length=40, blank=True))
    sat_out = models.PositiveSmallIntegerField(default=0)
    fee_paid = models.DecimalField(max_digits=11, decimal_places=2, null=True)
    is_imported = models.BooleanField(default=False)
    # From a card that gives these for the whole night, and not game by game.
    bingos = models.PositiveSmallIntegerField(null=True)
    best_word = code(models.CharField(max_length=45, blank=True))
    best_word_score = models.IntegerField(null=True)

    TEXTS = Whose(club="night__club")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="one_attendance_on_a_night")]

    def __str__(self) -> str:
        return self.player.name

    @property
    def full_name(self) -> str:
        return self.player.full_name_for(club__nights=self.night_id)


class NightGame(models.Model):
    class Oddity(models.TextChoices):
        REPEAT = "repeat", _("These two had a game already, and nobody paired this one.")
        ELSEWHERE = "elsewhere", _("This was sent in while one of the two was playing someone else.")

    night = models.ForeignKey(Night, models.CASCADE, related_name="games")
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="night_game")
    table = models.PositiveSmallIntegerField(null=True)  # None for a game that nobody paired.
    oddity = models.CharField(max_length=10, choices=Oddity, blank=True)  # Until a director says that it is right.
    # Games are in the order in which they were entered, unless a book has put a forgotten one among them. It numbers
    # them below 0, so that a game which is entered afterwards comes last.
    position = models.SmallIntegerField(default=0)

    class Meta:
        ordering = ["position", "game_id"]


class Season(models.Model):
    """A span of nights. A club that names none goes by calendar years."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = title_of(_("Season"), models.CharField(pgettext_lazy("of a thing", "Name"), max_length=200))
    starts_on = models.DateField(_("From"))
    ends_on = models.DateField(_("To"))
    minimum_games = models.PositiveSmallIntegerField(_("Games needed for a place"), default=10)

    TEXTS = Whose(club="club")

    class Meta:
        ordering = ["-starts_on"]

    def __str__(self) -> str:
        return self.name


class HonourChoices(models.Model):
    """A club that has chosen nothing has no row, and gets these defaults."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="+")
    hidden = code(models.JSONField(default=list))  # The keys of the honours that it does not show.
    mark = models.PositiveSmallIntegerField(_("Count the games over"), default=400)
    counts_tournaments = models.BooleanField(_("Tournaments and other games count for honours too"), default=False)
