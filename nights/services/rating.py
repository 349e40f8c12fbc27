"""Handing a night's games over to be rated. For services that have the night's door open."""

from django.db.models import Count

from games.models import Game
from jobs.models import Job
from nights.models import Night
from ratings.models import PeriodGame
from ratings.queries.twins import rated_elsewhere
from ratings.services.periods import EventGame, EventPeriod, give_up_copies, rate_period, withdraw_period

PERIOD_NAME = "Club night"  # Pages put it in the reader's language.


def rate_if_changed(night: Night) -> None:
    """A change of score can make a game a copy of a league's, or stop it being one."""
    if not night.closed_at:
        give_up_copies(night.subject)
    elif night.is_rated:
        handed = PeriodGame.objects.filter(period__subject=night.subject).order_by("pk")
        if games_to_rate(night) != list(handed.values_list("pk", flat=True)):
            hand_to_ratings(night)


def games_to_rate(night: Night) -> list[int]:
    games = Game.objects.filter(night_game__night=night).annotate(players=Count("seats")).filter(players=2)
    if not night.rates_newcomers:
        games = games.exclude(seats__player__in=night.attendance.filter(is_newcomer=True).values("player"))
    games = games.exclude(pk__in=rated_elsewhere(Game.objects.filter(night_game__night=night)))
    return list(games.order_by("pk").values_list("pk", flat=True))


def period_of_night(night: Night) -> EventPeriod:
    handed = [EventGame(pk, 0, 1) for pk in games_to_rate(night)]
    return EventPeriod(night.subject, PERIOD_NAME, night.get_absolute_url(), night.played_on, handed)


def hand_to_ratings(night: Night) -> Job:
    if not night.is_rated:
        return withdraw_period(club=night.club, subject=night.subject, pool=night.pool)
    return rate_period(club=night.club, event=period_of_night(night), pool=night.pool)
