"""What events hand over to be rated. Their own services have checked permission."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from clubs.models import Club
from games.models import Game
from jobs.models import Job
from jobs.services import queue
from ratings.models import Period, PeriodGame, Pool
from ratings.services.pools import pool_to_change

REPLAY = "ratings.replay"


class EventGame(NamedTuple):
    game_id: int
    division: int
    round: int


def rate_period(*, club: Club, subject: str, name: str, url: str, played_on: date, games: Iterable[EventGame]) -> Job:
    """Rate an event's games, in place of whatever it handed over before."""
    pool = pool_to_change(club)
    facts = {"pool": pool, "name": name, "url": url, "played_on": played_on}
    period = Period.objects.update_or_create(subject=subject, defaults=facts)[0]
    period.games.all().delete()
    PeriodGame.objects.bulk_create(PeriodGame(period=period, **game._asdict()) for game in games)
    return queue_replay(pool, subject)


def withdraw_period(*, club: Club, subject: str) -> Job:
    """Take an event out of the ratings, if it is in them."""
    pool = pool_to_change(club)
    Period.objects.filter(subject=subject).delete()
    return queue_replay(pool, subject)


def rerate_after_correction(game: Game) -> None:
    if period := Period.objects.filter(games__game=game).select_related("pool__club").first():
        queue_replay(pool_to_change(period.pool.club), period.subject)


def queue_replay(pool: Pool, subject: str) -> Job:
    return queue(REPLAY, {"pool": pool.pk}, club_id=pool.club_id, subject=subject)
