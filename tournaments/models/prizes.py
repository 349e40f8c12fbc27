from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Division
from web.texts import Whose, free_text, title_of


class Prize(models.Model):
    class Kind(models.TextChoices):
        PLACE = "place", _("Place")
        CLASS = "class", _("Class prize")
        NEWCOMER = "newcomer", _("Best newcomer")
        TEAM = "team", _("Team")
        HIGH_WIN = "high_win", _("High win")
        HIGH_LOSS = "high_loss", _("High loss")
        LOW_WIN = "low_win", _("Low win")
        HIGH_COMBINED = "high_combined", _("High combined score")
        WIDEST = "widest", _("Widest margin")
        CLOSEST = "closest", _("Closest game")
        AVERAGE = "average", _("Best average")
        ROUNDS = "rounds", _("Best record over chosen rounds")
        UPSET = "upset", _("Biggest upset")
        ABOVE_SEED = "above_seed", _("Most places above seed")
        ABOVE_EXPECTED = "above_expected", _("Most wins above expectation")
        RATING_GAIN = "rating_gain", _("Largest rating gain")
        TOUGH_LUCK = "tough_luck", _("Tough luck")
        LUCKY_STIFF = "lucky_stiff", _("Lucky stiff")
        HIGH_WORD = "high_word", _("High word")
        THEME_WORD = "theme_word", _("Theme word")

    division = models.ForeignKey(Division, models.CASCADE, related_name="prizes")
    kind = models.CharField(max_length=20, choices=Kind)
    place = models.PositiveSmallIntegerField(default=1)  # First, second... of its kind.
    title = title_of(_("Prize"), models.CharField(max_length=200, blank=True))
    value = models.DecimalField(max_digits=11, decimal_places=2, default=0)
    # A class prize's band of seeding ratings, or the chosen rounds; both ends count.
    low = models.PositiveSmallIntegerField(null=True)
    high = models.PositiveSmallIntegerField(null=True)
    # The director's word: it settles a tie, or names the winner of a prize that is typed in.
    awarded_to = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="+")
    note = free_text(_("Prize"), models.CharField(max_length=200, blank=True))

    TEXTS = Whose(
        club="division__tournament__club",
        own="division__tournament__divisions__entrants__player",
        about="awarded_to__player",
        public="division__tournament__is_public",
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.label

    @property
    def series(self) -> tuple[object, ...]:
        """Prizes that are first, second and third of one thing share this."""
        return self.kind, self.low, self.high

    @property
    def label(self) -> str:
        band = f" {self.low or 0}–{self.high}" if self.high else ""
        place = f" {self.place}" if self.kind == self.Kind.PLACE else f" ({self.place})" if self.place > 1 else ""
        return self.title or f"{self.get_kind_display()}{band}{place}"
