from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.links import first_counter
from clubs.models import Club, Player, User, Viewer
from web.texts import Whose, code, free_text, title_of


class FrozenRules(models.Model):
    """Rules as they stood when a game began. A row never changes, so games with equal rules share one."""

    digest = code(models.CharField(max_length=64, unique=True))
    data = code(models.JSONField())

    def __str__(self) -> str:
        return str(self.data.get("name") or self.data["preset"])


class GameQuerySet(models.QuerySet["Game"]):
    def visible_to(self, viewer: Viewer, *, even_practice: bool = False) -> Self:
        """Lists, careers and statistics see only real games. A practice game's own page asks for more."""
        public = models.Q(is_public=True, club__is_public=True)
        games = self if even_practice else self.filter(is_practice=False)
        return games.filter(public | models.Q(club__in=Club.objects.staffed_by(viewer)))


class Game(models.Model):
    class Edition(models.TextChoices):
        JUNIOR = "junior", _("Junior")
        TWISTS = "twists", _("Twists & Turns")

    club = models.ForeignKey(Club, models.CASCADE, related_name="games")
    rules = models.ForeignKey(FrozenRules, models.PROTECT, related_name="+", db_index=False)
    played_on = models.DateField()
    host = code(models.CharField(max_length=20, blank=True))  # The kind of event that it belongs to; see hosts.py.
    is_public = models.BooleanField(default=True)
    is_practice = models.BooleanField(default=False)  # It is of a rehearsal, so its result may be made up.
    # The same game in another kind of event. It is set just before the two stop agreeing in their date or scores.
    same_as = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    first_seat = models.PositiveSmallIntegerField(default=0)  # Who really started.
    revision = models.PositiveIntegerField(default=0)  # Of the standing result; 0 before there is one.
    is_provisional = models.BooleanField(default=False)  # The standing result only lets the next round be paired.
    edition = models.CharField(max_length=10, choices=Edition, blank=True)  # Unrated, and only a result.
    words_name = title_of(_("Word list"), models.CharField(max_length=200, blank=True))
    words_hash = code(models.CharField(max_length=64, blank=True))
    source = models.ForeignKey("GameImport", models.SET_NULL, null=True, related_name="games")  # What added it.
    # An imported game's events stand as its file gave them.
    file_hash = code(models.CharField(max_length=64, blank=True, db_index=True))
    title = free_text(_("Game"), models.TextField(blank=True))
    remark = free_text(_("Game"), models.TextField(blank=True))
    is_from_paper = models.BooleanField(default=False)  # Its squares were worked out from words and scores.
    # The squares of the blanks that the paper sheet did not mark.
    guessed_blanks = code(models.JSONField(default=list))
    guessed_plays = code(models.JSONField(default=list))  # The moves that were challenged off and had no score on it.
    written_squares = code(models.JSONField(default=list))  # Those typed before words, such as "8H".
    is_spelling_checked = models.BooleanField(default=False)  # The paper sheet was read with a word list.
    # A paper sheet's totals by seat, with every play as computed. Only a whole sheet with no doubt in it has them.
    recount = code(models.JSONField(null=True))
    is_recount_open = models.BooleanField(default=False)  # They are not the result, and no director has settled that.
    # The file's #description, #id and #rack lines, to be written back.
    file_lines = free_text(_("Game"), models.TextField(blank=True))
    sheet_version = models.PositiveIntegerField(default=0)
    written_at = models.DateTimeField(null=True)  # When the sheet was last written on, to recognise a double tap.
    link_counter = models.PositiveIntegerField(default=first_counter)  # Raising it revokes the scoresheet's link.

    TEXTS = Whose(club="club", about="seats__player", public="is_public")

    objects = GameQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return reverse("games:game", args=[self.pk])


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    position = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    # The standing result's figures, repeated here so that standings and careers are plain queries.
    score = models.SmallIntegerField(null=True)
    place = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["game", "position"], name="one_player_in_a_seat")]

    @property
    def full_name(self) -> str:
        return self.player.full_name_for(club__games=self.game_id)


class Result(models.Model):
    """One revision of a game's result. Rows are only ever added."""

    class Ending(models.TextChoices):
        PLAYED = "played", _("played out")
        RESIGNED = "resigned", _("resignation")
        TIME = "time", _("loss on time")
        PROVISIONAL = "provisional", _("provisional")
        VOID = "void", _("result taken back")

    game = models.ForeignKey(Game, models.CASCADE, related_name="results", db_index=False)
    revision = models.PositiveIntegerField()
    # By seat. The places stand apart, as a resignation can put the higher score second.
    scores = code(models.JSONField())
    places = code(models.JSONField())
    ending = models.CharField(max_length=12, choices=Ending, default=Ending.PLAYED)
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", db_index=False)
    reason = free_text(_("Game"), models.TextField(blank=True))
    at = models.DateTimeField(default=timezone.now)

    TEXTS = Whose(club="game__club", about="game__seats__player")

    class Meta:
        ordering = ["revision"]
        constraints = [models.UniqueConstraint(fields=["game", "revision"], name="one_result_for_a_revision")]
