"""Moving ratings between a club's own pool and an association's. The caller has checked permission."""

from collections.abc import Sequence

from django.db.models import Q
from django.utils import timezone

from clubs.models import Club, User
from games.models import Seat
from jobs.models import Job
from ratings.events import RATED_EVENTS
from ratings.models import Adjustment, Period, PeriodGame, Pool, Rating
from ratings.queries.joining import carried_from, periods_to_bring, rated_in, settled_in
from ratings.queries.ledger import Ledger
from ratings.services.seeds import HIGHEST_SEED, seed_newcomers
from ratings.services.staleness import locked, queue_replay
from ratings.systems.catalogue import converted


def move_periods(periods: Sequence[Period], target: Pool, club: Club) -> Job | None:
    """They count there at once. Each leaves a withdrawn period behind, which the old pool's replay takes away."""
    if not periods:
        return None
    pools = {period.pool_id for period in periods}
    for pool in sorted({*pools, target.pk}):
        locked(pool)
    left_there = {old.subject: old for old in target.periods.filter(subject__in=[one.subject for one in periods])}
    for old in periods:
        new = left_there.get(old.subject) or Period(pool=target, club_id=old.club_id, subject=old.subject)
        new.name, new.url, new.played_on = old.name, old.url, old.played_on
        new.is_withdrawn, new.hold, new.hold_reason, new.approved_at = False, "", "", timezone.now()
        new.save()
        PeriodGame.objects.filter(period=old).update(period=new)
        Adjustment.objects.filter(period=old).update(period=new)
    Period.objects.filter(pk__in=[old.pk for old in periods]).update(is_withdrawn=True)
    since = min(old.played_on for old in periods)
    for source in Pool.objects.filter(pk__in=pools):
        queue_replay(source, since, club=club)
    return queue_replay(target, since, club=club)


def bring_games(club: Club, own: Pool, target: Pool) -> Job:
    """With the starting ratings that they rest on. The club's own pool is left empty."""
    for kind in RATED_EVENTS.values():
        kind.leave_pool(club, own)
    own_seats = Seat.objects.filter(game__period_game__period__pool=own)
    summed_up = {*own.seeds.values_list("player", flat=True), *own_seats.values_list("player", flat=True)}
    move_periods(list(periods_to_bring(own, target)), target, club)
    own.periods.update(is_withdrawn=True)
    own.seeds.exclude(player__in=rated_in(target, own)).update(pool=target)
    target.seeds.filter(carried_from=own, player__in=summed_up).delete()
    own.seeds.all().delete()
    Pool.objects.filter(pk=own.pk).update(carried={})
    queue_replay(own, club=club)
    return queue_replay(target, club=club)


def bring_present_ratings(actor: User, club: Club, source: Pool, target: Pool) -> None:
    """As starting ratings, for the members whom the association has not rated.

    A rating that was earned in games replaces a starting rating that nothing has followed. One that the club brought
    before is brought up to date, unless the player's rating at home has come from the association since.
    """
    states = Ledger.now(source).states
    members = club.memberships.filter(is_erased=False).values_list("player", flat=True)
    ratings = {
        player: min(converted(round(states[player.hex].rating), source.system, target.system), HIGHEST_SEED)
        for player in members
        if player.hex in states
    }
    replaced = Q(player__in=[player for player in ratings if states[player.hex].games]) & ~settled_in(target)
    locked(target.pk).seeds.filter(replaced).delete()
    Rating.of_any_replay.filter(replaced, pool=target).delete()
    seed_newcomers(actor=actor, club=club, ratings=ratings, pool=target, carried_from=source)
    returned = carried_from(target, source).values("adjustment__player")
    brought = target.seeds.filter(carried_from=source, player__in=ratings).exclude(player__in=returned)
    if outdated := [seed for seed in brought if seed.rating != ratings[seed.player_id]]:
        for seed in outdated:
            target.seeds.filter(pk=seed.pk).update(rating=ratings[seed.player_id], system=target.system)
        queue_replay(target, club=club)


def held_in(pool: Pool, club: Club) -> list[Period]:
    return list(pool.periods.filter(club=club, is_withdrawn=False).exclude(hold=""))
