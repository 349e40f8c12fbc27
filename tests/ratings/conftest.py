import random
from datetime import date, timedelta

import pytest

from clubs.services.players import add_players
from games.models import Seat
from games.services.games import freeze_rules, seat_games
from games.services.results import Outcome, changing_games, record_result
from jobs.polling import run_queued
from ratings.models import Rating, RatingChange
from ratings.services.periods import EventGame, EventPeriod, rate_periods
from ratings.services.seeds import seed_newcomers
from ratings.services.staleness import main_pool, queue_replay


class Season:
    """Five weekly events among eight players, half of them seeded."""

    def __init__(self, director, club):
        self.director, self.club, self.dice = director, club, random.Random(1)
        self.players = add_players(actor=director, club=club, names=list("ABCDEFGH"))
        seed_newcomers(actor=director, club=club, ratings={player.pk: 1600 for player in self.players[:4]})
        self.games = {}
        rate_periods(club=club, events=[self.week(number) for number in range(1, 6)])
        run_queued()

    @property
    def pool(self):
        return main_pool(self.club)

    def day(self, week):
        return date(2024, 1, 1) + timedelta(weeks=week)

    def week(self, number):
        came = [player.pk for player in self.dice.sample(self.players, 6)]
        tables = [self.dice.sample(came, 2) for _ in range(8)]
        about = {"club": self.club, "rules": freeze_rules("classic"), "host": "", "is_public": True}
        with changing_games(self.club):
            games = self.games[number] = seat_games(tables, played_on=self.day(number), **about)
        seats = list(Seat.objects.filter(game__in=games).order_by("game", "position"))
        for one, two in zip(seats[::2], seats[1::2], strict=True):
            one.score, two.score = self.dice.sample(range(280, 500), 2)
            one.place, two.place = (1, 2) if one.score > two.score else (2, 1)
        Seat.objects.bulk_update(seats, ["score", "place"])
        handed = [EventGame(game.pk, 0, round_) for round_, game in enumerate(games, 1)]
        return EventPeriod(f"week:{number}", f"Week {number}", "/week/", self.day(number), handed)

    def turned(self, week):
        """The week's first game, and scores that give it to the loser."""
        game = self.games[week][0]
        return game, [150 if seat.place == 1 else 650 for seat in game.seats.all()]

    def correct(self, week):
        game, scores = self.turned(week)
        record_result(actor=self.director, game=game, outcome=Outcome.by_score(scores), seen_revision=0, reason="Slip")

    def ratings(self):
        return {rating.player.name: rating.rating for rating in Rating.objects.filter(pool=self.pool)}

    def shown(self):
        """Everything that readers see, unrounded."""
        ratings = Rating.objects.values_list("pool", "player", "exact", "last_change", "last_played")
        changes = RatingChange.objects.values_list("period", "player", "before", "after", "games", "exact")
        return sorted(ratings), sorted(changes)

    def from_the_start(self):
        queue_replay(self.pool)
        run_queued()
        return self.shown()


@pytest.fixture
def season(director, club):
    return Season(director, club)
