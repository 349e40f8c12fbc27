"""What replays derive. Each writes its own rows beside those in use, and `objects` holds only the latter."""

import json
from typing import ClassVar

from django.db import models

from clubs.models import Player
from ratings.models.periods import Period
from ratings.models.pools import Pool
from ratings.systems.interface import State
from web.texts import code

PROVISIONAL_GAMES = 20
ACTIVE_DAYS = 730


def read_state(text: str) -> State:
    state = State(*json.loads(text))
    return state._replace(extra=tuple(state.extra))


class Figure(models.Model):
    replay = models.PositiveIntegerField()
    deviation = models.SmallIntegerField()  # 0 in a system that has none.
    exact = code(models.TextField())  # The system's unrounded state, from which a later replay goes on.

    class Meta:
        abstract = True

    @property
    def state(self) -> State:
        return read_state(self.exact)


class ShownRatings(models.Manager["Rating"]):
    def get_queryset(self) -> models.QuerySet["Rating"]:
        return super().get_queryset().filter(replay=models.F("pool__replay"))


class Rating(Figure):
    """A player's present figure in a pool: their seed until they have played."""

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="ratings", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    rating = models.IntegerField()
    games = models.PositiveIntegerField(default=0)
    last_change = models.IntegerField(null=True)
    last_played = models.DateField(null=True)

    objects = ShownRatings()
    of_any_replay: ClassVar[models.Manager["Rating"]] = models.Manager()

    class Meta:
        indexes = [
            models.Index(fields=["pool", "replay", "rating", "last_played"]),
            models.Index(fields=["player", "pool", "replay"]),
        ]

    @property
    def games_to_settle(self) -> int:
        return max(PROVISIONAL_GAMES - self.games, 0)


class ShownChanges(models.Manager["RatingChange"]):
    def get_queryset(self) -> models.QuerySet["RatingChange"]:
        return super().get_queryset().filter(replay=models.F("period__replay"))


class RatingChange(Figure):
    period = models.ForeignKey(Period, models.CASCADE, related_name="changes")
    player = models.ForeignKey(Player, models.CASCADE, related_name="rating_changes")
    played_on = models.DateField()
    before = models.IntegerField(null=True)
    after = models.IntegerField()
    games = models.PositiveIntegerField()  # 0 for an adjustment.

    objects = ShownChanges()
    of_any_replay: ClassVar[models.Manager["RatingChange"]] = models.Manager()

    class Meta:
        ordering = ["played_on", "period_id"]

    @property
    def change(self) -> int | None:
        return None if self.before is None else self.after - self.before
