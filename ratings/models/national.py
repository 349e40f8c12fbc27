from django.db import models
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Player
from web.texts import Whose, personal, title_of


class NationalList(models.Model):
    """A federation's ratings of a club's members, as of a date. They are shown and can seed, but never move."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="national_lists")
    label = title_of(_("Ratings"), models.CharField(max_length=200))  # "NASPA, Collins".
    dated = models.DateField()

    TEXTS = Whose(club="club")

    class Meta:
        ordering = ["label", "-dated"]
        constraints = [models.UniqueConstraint(fields=["club", "label", "dated"], name="one_national_list_a_day")]

    def __str__(self) -> str:
        return f"{self.label} ({self.dated})"


class NationalRating(models.Model):
    national_list = models.ForeignKey(NationalList, models.CASCADE, related_name="ratings")
    player = models.ForeignKey(Player, models.CASCADE, related_name="national_ratings")
    rating = models.SmallIntegerField()
    name = personal(models.CharField(max_length=200, blank=True, default=""))  # As the list spells it.
