"""An association is a club that shares a pool. Its clubs are those that have accepted one."""

from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from clubs.matching import ORIGIN, origin, with_origin
from clubs.models import Club, Membership, Player
from ratings.models import Pool, PoolClub, Rating


def shared_by(association: Club) -> QuerySet[Pool]:
    return association.own_pools.filter(is_shared=True).order_by("pk")


def associations() -> QuerySet[Club]:
    return Club.objects.filter(Exists(Pool.objects.filter(club=OuterRef("pk"), is_shared=True)))


def clubs_in(association: Club) -> QuerySet[Club]:
    """With the association itself."""
    uses = PoolClub.objects.filter(pool__club=association, is_accepted=True)
    return Club.objects.filter(Q(pk__in=uses.values("club")) | Q(pk=association.pk))


def shared_with(club: Club) -> QuerySet[Pool]:
    """The associations' pools that the club is in, its own among them."""
    return Pool.objects.filter(pk__in=club.pool_uses.filter(is_accepted=True).values("pool"), is_shared=True)


def partners_of(club: Club) -> QuerySet[Club]:
    """The clubs of every association that this one is in, and itself."""
    uses = PoolClub.objects.filter(pool__in=shared_with(club), is_accepted=True)
    return Club.objects.filter(Q(pk__in=uses.values("club")) | Q(pk=club.pk))


def first_club(clubs: QuerySet[Club]) -> Subquery:
    """For a player: the name of the first of these clubs to have had them."""
    own = Membership.objects.filter(Exists(clubs.filter(pk=OuterRef("club"))), player=OuterRef("pk"), is_erased=False)
    return Subquery(own.order_by("pk").values("club__name")[:1])


def associates(club: Club) -> QuerySet[Player, Any]:
    """Members of its associations' public clubs, and whoever is still on their lists after their club has left."""
    pools = shared_with(club)
    uses = PoolClub.objects.filter(pool__in=pools, is_accepted=True, club__is_public=True)
    members = Membership.objects.filter(club__in=uses.values("club"), is_erased=False)
    rated = Rating.objects.filter(pool__in=pools)
    players = Player.objects.filter(Q(pk__in=members.values("player")) | Q(pk__in=rated.values("player")))
    rating = Subquery(rated.filter(player=OuterRef("pk")).order_by("-games").values("rating")[:1])
    return players.annotate(club_name=first_club(Club.objects.public()), rating=rating).filter(club_name__isnull=False)


def known_to(club: Club) -> QuerySet[Player]:
    """Its members and its associates, under whatever name they show."""
    members = club.memberships.filter(is_erased=False).values("player")
    return Player.objects.filter(Q(pk__in=members) | Q(pk__in=associates(club).values("pk")))


def players_to_adjust(club: Club, pool: Pool) -> QuerySet[Player]:
    return known_to(club) if pool.is_shared and pool.club_id == club.pk else Player.objects.members_of(club)


def labels_of(club: Club, *which: Q) -> dict[UUID, str]:
    """How its directors tell those players apart."""
    labels = dict(Player.objects.members_of(club).filter(*which).values_list("pk", "full_name"))
    for pk, shown, *facts in associates(club).filter(*which).values_list("pk", "name", *ORIGIN):
        labels[pk] = with_origin(labels.get(pk, shown), origin(*facts))
    return labels
