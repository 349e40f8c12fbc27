"""What events hand over to be rated. Their own services have checked permission."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from django.db import transaction
from django.db.models import IntegerField
from django.utils.translation import gettext as _

from clubs import audit
from clubs.models import Club
from games.models import Game, Seat
from jobs.models import Job
from jobs.services import queue
from ratings.events import name_of
from ratings.models import Period, PeriodGame, Pool
from ratings.queries.twins import possible_twins, rated_elsewhere
from ratings.queries.waiting import answers_to, is_in
from ratings.services import rows
from ratings.services.staleness import REPLAY, main_pool, mark_stale, pool_to_change, queue_replay
from ratings.services.twins import look_again_at, look_again_at_copies
from web.prepared import Prepared

TAKEN_OFF = "period.taken_off"
RATED_IN = Prepared(lambda game: PeriodGame.objects.filter(game=game).values_list("period", flat=True), IntegerField)


class EventGame(NamedTuple):
    game_id: int
    division: int
    round: int


class EventPeriod(NamedTuple):
    subject: str
    name: str  # Blank, like `url`, if the event is private.
    url: str
    played_on: date
    games: Iterable[EventGame]


def rate_period(*, club: Club, event: EventPeriod, pool: Pool | None = None) -> Job:
    """Rate an event's games, in place of whatever it handed over before."""
    pool = Pool.objects.of_club(club).filter(pk=pool.pk).first() if pool else None  # The club may have left it.
    return rate_periods(club=club, events=[event], pool=pool, subject=event.subject)


@transaction.atomic
def rate_periods(*, club: Club, events: Iterable[EventPeriod], pool: Pool | None = None, subject: str = "") -> Job:
    """Hand over many events with one replay. Without `pool`, each stays where it is rated, or goes to the main one."""
    chosen, since = pool_to_change(club, pool), date.max
    handed = []
    for event in events:
        old = Period.objects.filter(subject=event.subject, is_withdrawn=False).select_related("pool").first()
        target = old.pool if old and not pool else chosen
        games = list(event.games)
        is_held = target.needs_approval and target.club_id != club.pk and not counts_already(old, target, event, games)
        is_new_there = is_held or (old and not old.games.exists())
        if is_new_there and not answers_to(club, target.pk):
            target = chosen
            is_held = chosen.needs_approval and chosen.club_id != club.pk
        if old:
            withdraw(old)
        facts = {"club": club, "name": event.name, "url": event.url, "played_on": event.played_on}
        hold = Period.Hold.WAITING if is_held else ""
        period = Period.objects.update_or_create(
            pool=target, subject=event.subject, defaults={**facts, "is_withdrawn": False, "hold": hold}
        )[0]
        rows.insert(PeriodGame, ("period_id", *EventGame._fields), [(period.pk, *game) for game in games])
        handed.append(period)
        if target == chosen:
            since = min(since, event.played_on)
        if old and old.pool != chosen:
            queue_replay(old.pool, event.played_on, club=club, subject=subject)
    look_again_at_copies(handed)
    return queue_replay(chosen, since, club=club, subject=subject)


def counts_already(old: Period | None, pool: Pool, event: EventPeriod, games: list[EventGame]) -> bool:
    """Finishing an event again needs no new approval, if it has the same games on the same date."""
    if old is None or old.hold or (old.pool_id, old.played_on) != (pool.pk, event.played_on):
        return False
    return set(old.games.values_list("game", flat=True)) == {game_id for game_id, _division, _round in games}


def withdraw(period: Period) -> None:
    mark_stale(period.pool_id, period.played_on)
    look_again_at(possible_twins(Seat.objects.filter(game__period_game__period=period), period.played_on))
    period.games.all().delete()
    Period.objects.filter(pk=period.pk).update(is_withdrawn=True)


def withdraw_nights(periods: Sequence[Period]) -> None:
    """Many at once. No other event waits for a night's games, since a night gives way to their other copies."""
    for pool in sorted({period.pool_id for period in periods}):
        mark_stale(pool, min(period.played_on for period in periods))
    PeriodGame.objects.filter(period__in=periods).delete()
    Period.objects.filter(pk__in=[period.pk for period in periods]).update(is_withdrawn=True)


def tell_association(withdrawn: Period) -> None:
    pool, club = withdrawn.pool, withdrawn.club
    if pool.needs_approval and pool.club_id != club.pk and not withdrawn.hold and withdrawn.games.exists():
        about = {"club": club.name if club.is_public else _("Private club"), "date": withdrawn.played_on.isoformat()}
        about["event"] = (club.is_public and name_of(withdrawn)) or _("Private event")
        audit.record(None, pool.club, TAKEN_OFF, subject=pool.subject, about=about | {"subject": withdrawn.subject})


@transaction.atomic
def withdraw_period(*, club: Club, subject: str, pool: Pool | None = None) -> Job:
    """Take an event out of the ratings, if it is in them."""
    if period := Period.objects.filter(subject=subject, is_withdrawn=False).first():
        tell_association(period)
        withdraw(period)
        if period.pool.club_id != club.pk and not is_in(club, period.pool_id):
            # It stays, with no games, so that the event goes back to the list that its club has left.
            Period.objects.filter(pk=period.pk).update(is_withdrawn=False, hold="")
    pool_id = period.pool_id if period else (pool or main_pool(club)).pk
    return queue(REPLAY, {"pool": pool_id}, club_id=club.pk, subject=subject)


def give_up_copies(subject: str) -> None:
    """For a reopened event: its ratings stand, but not for a game that another event has had rated since."""
    period = Period.objects.filter(subject=subject, is_withdrawn=False).first()
    if period and (copies := rated_elsewhere(Game.objects.filter(period_game__period=period))):
        period.games.filter(game__in=copies).delete()
        queue_replay(period.pool, period.played_on, club=period.club, subject=subject)


def follow_settings(*, club: Club, subject: str, name: str, url: str, is_rated: bool) -> None:
    """For a reopened event: its ratings stand, but its name, its privacy and being unrated hold at once."""
    if Period.objects.filter(subject=subject).update(name=name, url=url) and not is_rated:
        withdraw_period(club=club, subject=subject)


def rerate_after_correction(game: Game) -> None:
    if rated_in := RATED_IN(game.pk):
        period = Period.objects.select_related("pool", "club").get(pk=rated_in[0])
        queue_replay(period.pool, period.played_on, club=period.club, subject=period.subject)
        look_again_at(possible_twins(game.seats.all(), period.played_on))
