"""Ratings as they stand."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from clubs.models import Club, Membership, Player, Viewer
from clubs.search import find_players
from ratings.models import NationalList, Period, Pool, PoolClub, Rating, RatingChange
from ratings.queries.associations import first_club
from ratings.queries.national import national_ratings
from ratings.systems.catalogue import DEFAULT, SYSTEMS
from ratings.systems.interface import logistic


def pool_of(club: Club, chosen: Pool | None = None) -> Pool | None:
    """The pool that an event chose, or else the club's main one. A new club has none yet."""
    return chosen or Pool.objects.of_club(club).first()


def destination(club: Club, subject: str, chosen: Pool | None) -> Pool | None:
    """Of the club's pools, the one that an event chose, or is rated in already, or else the main one."""
    pools = Pool.objects.of_club(club)
    own = pools.filter(pk=chosen.pk) if chosen else pools.filter(periods__subject=subject, periods__is_withdrawn=False)
    return own.first() or pools.first()


def current_ratings(
    club: Club, players: Iterable[UUID], pool: Pool | None = None, national: NationalList | None = None
) -> dict[UUID, int]:
    """With `national`, those who are on that list have its figure instead."""
    players = list(players)
    ratings = Rating.objects.filter(pool=pool_of(club, pool), player__in=players)
    return dict(ratings.values_list("player", "rating")) | (national_ratings(national, players) if national else {})


def period_changes(subject: str) -> dict[UUID, RatingChange]:
    """What one event did to each player's rating. Empty until it has been rated."""
    return {change.player_id: change for change in RatingChange.objects.filter(period__subject=subject)}


def expected_wins(rating: float, opponent_rating: float, pool: Pool | None = None) -> float:
    """The chance of winning one game, whoever starts, on the curve of the pool's system."""
    system = pool.shown_system if pool else SYSTEMS[DEFAULT]
    return logistic(system.log_odds(system.seeded(rating), system.seeded(opponent_rating), 0))


def expected_wins_against(rating: int, opponents: Iterable[int | None], pool: Pool | None) -> float:
    """A newcomer's strength is unknown, so a game against one is taken to be even."""
    return sum(expected_wins(rating, theirs or rating, pool) for theirs in opponents)


def visible_ratings(viewer: Viewer) -> QuerySet[Rating]:
    """First the one in the main pool of the club that is shown beside a player's name, then others by games played."""
    theirs = Membership.objects.filter(player=OuterRef(OuterRef("player")), is_erased=False)
    first = theirs.filter(club__in=Club.objects.visible_to(viewer)).order_by("pk").values("club")[:1]
    # While a club's games await an association's officer, its own pool is still its list.
    main = PoolClub.objects.filter(Q(pool=OuterRef("pool"), is_main=True) | Q(waiting_history=OuterRef("pool")))
    at_home = Exists(main.filter(club=Subquery(first))) & Q(games__gt=0)
    visible = Exists(Pool.objects.visible_to(viewer).filter(pk=OuterRef("pool")))
    return (
        Rating.objects.filter(visible)
        .alias(at_home=at_home)
        .order_by("-at_home", Exists(main).desc(), "-games", "pool_id")
    )


def rated_players(viewer: Viewer) -> QuerySet[Player, Any]:
    """Players with their `rating` and rated `games`."""
    main = visible_ratings(viewer).filter(player=OuterRef("pk"))[:1]
    players = Player.objects.visible_to(viewer)
    return players.annotate(rating=Subquery(main.values("rating")), games=Subquery(main.values("games")))


def found_players(viewer: Viewer, search: str, most: int) -> list[Player]:
    order = {player: place for place, player in enumerate(find_players(viewer, search, most))}
    found = rated_players(viewer).filter(pk__in=order).annotate(club_name=first_club(Club.objects.visible_to(viewer)))
    return sorted(found, key=lambda player: order[player.pk])


def rank_of(rating: Rating, viewer: Viewer) -> int | None:
    """The place on the pool's whole list, as the viewer sees it. Someone who has not played is not on it."""
    if not rating.last_played:
        return None
    same_list = Rating.of_any_replay.filter(pool=rating.pool_id, replay=rating.replay)
    # Most pools have no private club, and are then counted from the index alone.
    if Period.objects.filter(pool=rating.pool_id).exclude(club__in=Club.objects.visible_to(viewer)).exists():
        same_list = same_list.filter(Player.objects.visible_to(viewer).holds_its_player())
    return same_list.filter(rating__gt=rating.rating, last_played__isnull=False).count() + 1
