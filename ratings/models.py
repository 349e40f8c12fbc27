from django.db import models

from clubs.models import Club, Player
from games.models import Game

PROVISIONAL_GAMES = 20


class Pool(models.Model):
    """The players and games that are rated together, by one system."""

    club = models.OneToOneField(Club, models.CASCADE, related_name="pool")
    system = models.CharField(max_length=20, default="tilehall")
    # Raised by every change to what is rated, so that a replay can tell that it read old figures.
    revision = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Pool of {self.club}"


class Seed(models.Model):
    """A director's word on a player's strength, which their first rated games start from."""

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="seeds")
    player = models.ForeignKey(Player, models.CASCADE, related_name="seeds")
    rating = models.SmallIntegerField()
    dated = models.DateField()

    def __str__(self) -> str:
        return f"{self.player} seeded at {self.rating}"


class Period(models.Model):
    """A tournament or a night, rated as a whole."""

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="periods")
    subject = models.CharField(max_length=80, unique=True)  # The event that it stands for: "tournament:<id>".
    # Both blank if the event is private.
    name = models.CharField(max_length=200, blank=True)
    url = models.CharField(max_length=200, blank=True)
    played_on = models.DateField()

    class Meta:
        ordering = ["played_on", "id"]

    def __str__(self) -> str:
        return self.name


class PeriodGame(models.Model):
    period = models.ForeignKey(Period, models.CASCADE, related_name="games")
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="period_game")
    division = models.PositiveSmallIntegerField()
    round = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"Game {self.pk} in {self.period}"


class Rating(models.Model):
    """A player's present figure in a pool: their seed until they have played."""

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="ratings")
    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings")
    rating = models.SmallIntegerField()
    deviation = models.SmallIntegerField()
    games = models.PositiveIntegerField(default=0)
    last_change = models.SmallIntegerField(null=True)
    last_played = models.DateField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pool", "player"], name="one_rating_in_a_pool")]

    def __str__(self) -> str:
        return f"{self.player}: {self.rating}"

    @property
    def games_to_settle(self) -> int:
        return max(PROVISIONAL_GAMES - self.games, 0)


class RatingChange(models.Model):
    period = models.ForeignKey(Period, models.CASCADE, related_name="changes")
    player = models.ForeignKey(Player, models.CASCADE, related_name="rating_changes")
    before = models.SmallIntegerField(null=True)
    after = models.SmallIntegerField()
    games = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.player}: {self.before} to {self.after}"

    @property
    def change(self) -> int | None:
        return None if self.before is None else self.after - self.before
