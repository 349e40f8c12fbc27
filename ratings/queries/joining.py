"""What a club would bring to an association, and what that would make of its members' ratings."""

from collections.abc import Iterator
from datetime import date
from heapq import merge
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, Max, Min, Q, QuerySet, Sum

from clubs.models import Club, Player
from games.models import Seat
from ratings.models import Adjustment, Period, Pool, PoolClub, Rating
from ratings.queries.associations import associates
from ratings.queries.current import current_ratings, pool_of
from ratings.queries.ledger import Ledger, PeriodGames, steps_of
from ratings.systems.catalogue import converted


class History(NamedTuple):
    events: int
    games: int
    first: date
    last: date
    seen: str  # Changes with its games and results, so that nobody approves what they have not seen.


def waiting_history_of(club: Club) -> Pool | None:
    use = club.pool_uses.exclude(waiting_history=None).select_related("waiting_history").first()
    return use.waiting_history if use else None


def listed_pool(club: Club) -> Pool | None:
    """The list that the club's pages show. While its games await the officer, its members are on its own."""
    return waiting_history_of(club) or pool_of(club)


def pool_with_history(club: Club) -> Pool | None:
    """The pool whose games the club brings, if they are its to take. Those on a list that others share are not."""
    pool = listed_pool(club)
    return pool if pool and pool.club_id == club.pk and not pool.is_shared else None


def history_of(club: Club) -> History | None:
    """None if it has no rated games that it could bring."""
    periods = Period.objects.filter(pool=pool_with_history(club), is_withdrawn=False, games__isnull=False)
    sums = periods.aggregate(
        events=Count("pk", distinct=True),
        count=Count("games"),
        first=Min("played_on"),
        last=Max("played_on"),
        revisions=Sum("games__game__revision"),
    )
    seen = f"{club.pk}:{sums['count']}:{sums['revisions']}"
    return History(sums["events"], sums["count"], sums["first"], sums["last"], seen) if sums["count"] else None


def rated_in(target: Pool, own: Pool) -> QuerySet[Rating, Any]:
    """The players whom the association knows other than through this club. That comes before what the club set."""
    return target.ratings.exclude(player__in=target.seeds.filter(carried_from=own).values("player")).values("player")


def settled_in(pool: Pool) -> Q:
    """For rows with a `player` who has more than a starting rating there: a game, or a rating set by hand."""
    seats = Seat.objects.filter(game__period_game__period__pool=pool)
    adjusted = Adjustment.objects.filter(period__pool=pool, period__is_withdrawn=False)
    return Q(player__in=seats.values("player")) | Q(player__in=adjusted.values("player"))


def carried_from(source: Pool, target: Pool) -> QuerySet[Period]:
    """The ratings in one pool that sum up another's games."""
    return target.periods.filter(subject__startswith=f"{Period.CARRIED}{source.pk}:")


def periods_to_bring(own: Pool, target: Pool) -> QuerySet[Period]:
    """Not the ratings that came from the association, whose games are there already."""
    periods = own.periods.filter(is_withdrawn=False).exclude(pk__in=carried_from(target, own))
    return periods.exclude(adjustment__player__in=rated_in(target, own))


def steps_together(own: Pool, target: Pool) -> Iterator[PeriodGames]:
    """On one day the association's come first, as they will once the club's have been added."""
    return merge(steps_of(target.periods.all()), steps_of(periods_to_bring(own, target)), key=lambda step: step.day)


def ledger_before_any_game(own: Pool, target: Pool) -> Ledger:
    ledger = Ledger.after(target, None, target.system)
    rated = {row["player"].hex for row in rated_in(target, own)}
    seeded = Ledger.after(own, None, target.system).states
    ledger.states = {player: state for player, state in ledger.states.items() if player in rated}
    ledger.states |= {player: state for player, state in seeded.items() if player not in rated}
    return ledger


def stamp_of_pools(own: Pool, target: Pool) -> list[int]:
    return [own.pk, own.revision, target.revision]


class MemberOnJoining(NamedTuple):
    name: str
    now: int | None
    with_games: int | None
    without_games: int | None
    is_on_the_list: bool
    has_namesake: bool  # Someone else on the association's list has their name, and may be the same person.


def members_on_joining(use: PoolClub) -> list[MemberOnJoining] | None:
    """None until a job has worked the figures out, and again once either pool has changed."""
    club, target, forecast = use.club, use.pool, use.forecast or {}
    own = pool_with_history(club) if history_of(club) else None
    if own and forecast.get("stamp") != stamp_of_pools(own, target):
        return None
    members = list(Player.objects.present_members_of(club))
    now, listed = (current_ratings(club, [member.pk for member in members], pool) for pool in (None, target))
    others = set(associates(target.club).exclude(memberships__club=club).values_list("search_name", flat=True))
    main = pool_of(club)
    settled = set(target.ratings.filter(settled_in(target), player__in=listed).values_list("player", flat=True))
    played = set(Rating.objects.filter(pool=main, player__in=now, games__gt=0).values_list("player", flat=True))

    def without_games(player: UUID) -> int | None:
        if player in settled or (player in listed and player not in played):
            return listed[player]
        return converted(now[player], main.rated_by, target.system) if main and player in now else None

    rows = [
        MemberOnJoining(
            member.full_name,
            now.get(member.pk),
            forecast["ratings"].get(member.pk.hex) if own else None,
            without_games(member.pk),
            member.pk in settled,
            member.full_search_name in others,
        )
        for member in members
    ]
    return sorted(rows, key=lambda row: (-(row.now or 0), row.name))
