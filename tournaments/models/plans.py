"""How rounds are to be paired: the settings of a round and of a division, and rules about particular players."""

from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from pairing.methods import METHODS, Method
from web.texts import code


def method_choices() -> list[tuple[str, Any]]:
    """A function, so that a new method needs no migration."""
    return [(name, _(method.title)) for name, method in METHODS.items()]


def between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class RoundPlan(models.Model):
    class Grouping(models.TextChoices):
        SNAKE = "snake", _("Balanced (snake)")
        DEALT = "dealt", _("Dealt in turn")
        RANDOM = "random", _("By lot from each quarter")
        RANKED = "ranked", _("Neighbours in the list")

    class MatchTie(models.TextChoices):
        SPREAD = "spread", _("Spread")
        EXTRA = "extra", _("An extra game")
        SEED = "seed", _("The better seed")

    method = models.CharField(_("Method"), max_length=30, choices=method_choices)
    lag = models.PositiveSmallIntegerField(
        _("Lag"),
        default=0,
        validators=between(0, 5),
        help_text=_("With 1, pairing does not wait for the round before."),
    )
    repeat_limit = models.PositiveSmallIntegerField(
        _("Earlier meetings allowed"),
        null=True,
        blank=True,
        validators=between(0, 99),
        help_text=_("0 forbids repeats. Leave it empty for no limit."),
    )
    factor = models.PositiveSmallIntegerField(_("Factor"), default=2, validators=between(1, 1000))
    grouping = models.CharField(_("Groups"), max_length=10, choices=Grouping, default=Grouping.SNAKE)
    match_games = models.PositiveSmallIntegerField(_("Games in a match"), default=1, validators=between(1, 25))
    match_tie = models.CharField(
        _("A level match goes by"),
        max_length=10,
        choices=MatchTie,
        default=MatchTie.SPREAD,
        help_text=_("If the spread is level too, as after one tied game, the better seed wins."),
    )
    bracket_size = models.PositiveSmallIntegerField(
        _("Only the top"),
        null=True,
        blank=True,
        validators=between(2, 2000),
        help_text=_("So many players enter the knock-out, and the rest play on. Leave it empty for everyone."),
    )
    third_place = models.BooleanField(_("A game for third place"), default=False)
    control_loss = models.BooleanField(
        _("Give the leader to a chaser who needs that game (control loss)"), default=False
    )

    class Meta:
        abstract = True

    @property
    def traits(self) -> Method:
        return METHODS[self.method]


class PairingRules(models.Model):
    class Gibson(models.TextChoices):
        NASPA = "1000", _("Wins, or 1,000 spread a round")
        COP = "500", _("Wins, or over 500 spread a round")
        OLDER = "older", _("Wins, or 500, 700, 900 spread")
        WINS = "wins", _("Wins only")
        OFF = "off", _("Never")

    class ByeTo(models.TextChoices):
        LOWEST = "lowest", _("The lowest with fewest byes")
        HIGHEST = "highest", _("The highest with fewest byes")
        LAST = "last", _("Always the last")

    class Chances(models.TextChoices):
        OFF = "off", _("Nobody")
        PRIVATE = "private", _("Directors only")
        PUBLIC = "public", _("Everyone")

    follows_proposal = models.BooleanField(default=False)  # The plan follows the field's size until play begins.
    bye_to = models.CharField(_("The bye goes to"), max_length=10, choices=ByeTo, default=ByeTo.LOWEST)
    gibson_rule = models.CharField(
        _("A prize is certain (Gibson) on"), max_length=10, choices=Gibson, default=Gibson.NASPA
    )
    repeats_since = models.PositiveSmallIntegerField(
        _("Count repeats from round"), default=1, validators=between(1, 100)
    )
    no_rematch = models.BooleanField(_("Never the same opponent twice running"), default=False)
    teams_apart = models.BooleanField(_("Keep team-mates apart"), default=False)
    chances_for = models.CharField(
        _("Chances of a prize are shown to"), max_length=10, choices=Chances, default=Chances.OFF
    )

    class Meta:
        abstract = True


ROUND_SETTINGS = (
    "method",
    "lag",
    "repeat_limit",
    "factor",
    "grouping",
    "match_games",
    "match_tie",
    "control_loss",
    "bracket_size",
    "third_place",
)
DIVISION_SETTINGS = ("bye_to", "gibson_rule", "repeats_since", "no_rematch", "teams_apart", "chances_for")


class PairRule(models.Model):
    class Kind(models.TextChoices):
        FORBIDDEN = "forbidden", _("Keep apart")
        FORCED = "forced", _("Must meet")

    division = models.ForeignKey("Division", models.CASCADE, related_name="pair_rules")
    kind = models.CharField(max_length=10, choices=Kind)
    round = models.PositiveSmallIntegerField(null=True)  # With none, every round.
    one = models.ForeignKey("Entrant", models.CASCADE, related_name="+")
    other = models.ForeignKey("Entrant", models.CASCADE, null=True, related_name="+")  # With none, a forced bye.

    class Meta:
        ordering = ["round", "id"]

    def __str__(self) -> str:
        return f"{self.one} – {self.other or _('bye')}"


class Forecast(models.Model):
    """Each player's chance of each prize place, as last simulated."""

    division = models.OneToOneField("Division", models.CASCADE, related_name="forecast")
    after_round = models.PositiveSmallIntegerField()
    digest = code(models.CharField(max_length=64, blank=True))  # Of what it was simulated from.
    runs = models.PositiveIntegerField()
    # A heading for each column: [place, lowest rating, highest], the last two for a class.
    places = code(models.JSONField())
    # [entrant, runs in which they took each column's place], for all who ever took one.
    counts = code(models.JSONField())
