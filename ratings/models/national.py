from django.db import models

from clubs.models import Club, Player


class NationalList(models.Model):
    """A federation's ratings of a club's members, as of a date. They are shown and can seed, but never move."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="national_lists")
    label = models.CharField(max_length=200)  # "NASPA, Collins".
    dated = models.DateField()

    class Meta:
        ordering = ["label", "-dated"]
        constraints = [models.UniqueConstraint(fields=["club", "label", "dated"], name="one_national_list_a_day")]

    def __str__(self) -> str:
        return f"{self.label} ({self.dated})"


class NationalRating(models.Model):
    national_list = models.ForeignKey(NationalList, models.CASCADE, related_name="ratings")
    player = models.ForeignKey(Player, models.CASCADE, related_name="national_ratings")
    rating = models.SmallIntegerField()
    name = models.CharField(max_length=200, blank=True, default="")  # As the list spells it.
