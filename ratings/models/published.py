from django.db import models
from django.urls import reverse
from django.utils import timezone

from clubs.models import Player
from ratings.models.pools import Pool


class PublishedList(models.Model):
    """A pool's list as its association published it. No correction or replay touches it."""

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="published_lists")
    dated = models.DateField()
    published_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-dated", "pool_id"]
        constraints = [models.UniqueConstraint(fields=["pool", "dated"], name="one_published_list_a_day")]

    def get_absolute_url(self) -> str:
        return reverse("series:published-list", args=[self.pk])


class PublishedRating(models.Model):
    """It holds no name, so that hiding and erasing reach old lists too."""

    published_list = models.ForeignKey(PublishedList, models.CASCADE, related_name="ratings")
    player = models.ForeignKey(Player, models.CASCADE, related_name="published_ratings")
    rank = models.PositiveIntegerField()
    rating = models.IntegerField()
    change = models.IntegerField(null=True)  # Since the list before.
    games = models.PositiveIntegerField()

    class Meta:
        ordering = ["id"]
