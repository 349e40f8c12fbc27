from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models import Club
from web.texts import Whose, code, title_of


class RuleSet(models.Model):
    """A club's own copy of a preset. Games freeze it, so it can be changed or deleted freely."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="rule_sets")
    name = title_of(_("Rules"), models.CharField(max_length=200))
    data = code(models.JSONField())

    TEXTS = Whose(club="club")

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["club", "name"], name="one_rule_set_for_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        return f"club:{self.pk}"


class WordList(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="word_lists")
    name = title_of(_("Word list"), models.CharField(max_length=200))
    tile_set = code(models.CharField(max_length=20))
    digest = code(models.CharField(max_length=64))
    packed = models.BinaryField()  # The words in upper case, sorted, one a line, gzipped.
    size = models.PositiveIntegerField()
    is_advisory = models.BooleanField(default=False)  # A person may overrule it.
    chosen_at = models.DateTimeField(default=timezone.now)  # New games take the latest for their tiles.

    TEXTS = Whose(club="club")

    class Meta:
        ordering = ["-chosen_at"]
        constraints = [models.UniqueConstraint(fields=["club", "tile_set", "digest"], name="one_copy_of_a_word_list")]

    def __str__(self) -> str:
        return self.name
