from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery

from clubs.models import Club, Player, Viewer
from games.models import Game, Seat
from ratings.models import Rating, RatingChange


def current_ratings(club: Club, players: Iterable[UUID]) -> dict[UUID, int]:
    return dict(Rating.objects.filter(pool__club=club, player__in=list(players)).values_list("player", "rating"))


def period_changes(subject: str) -> dict[UUID, RatingChange]:
    """What one event did to each player's rating. Empty until it has been rated."""
    return {change.player_id: change for change in RatingChange.objects.filter(period__subject=subject)}


def visible_ratings(viewer: Viewer) -> QuerySet[Rating]:
    """A player with several has their most played one first."""
    return Rating.objects.filter(pool__club__in=Club.objects.visible_to(viewer)).order_by("-games", "pool")


def rated_players(viewer: Viewer, search: str = "") -> QuerySet[Player, Any]:
    """Players with their `rating` and rated `games`."""
    main = visible_ratings(viewer).filter(player=OuterRef("pk"))[:1]
    players = Player.objects.visible_to(viewer).named_like(search)
    return players.annotate(rating=Subquery(main.values("rating")), games=Subquery(main.values("games")))


def rating_list(club: Club) -> QuerySet[Rating]:
    played = Rating.objects.filter(pool__club=club, games__gt=0)
    return played.select_related("player").order_by("-rating", "player__sort_name", "player")


def rank_of(rating: Rating) -> int:
    return Rating.objects.filter(pool=rating.pool_id, games__gt=0, rating__gt=rating.rating).count() + 1


def career(player: Player, viewer: Viewer) -> dict[str, int]:
    """Wins, losses and ties in games for two."""
    games = Game.objects.visible_to(viewer).filter(seats__player=player).exclude(seats__position=2)
    others = Seat.objects.filter(game__in=games, place__isnull=False).exclude(player=player)
    record = others.aggregate(games=Count("pk"), wins=Count("pk", filter=Q(place=2)))
    losses = Seat.objects.filter(game__in=games, player=player, place=2).count()
    return {**record, "losses": losses, "ties": record["games"] - record["wins"] - losses}
