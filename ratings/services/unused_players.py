"""Removing the players that an import, a rehearsal or a mistake made, once that is gone."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any
from uuid import UUID

from django.db.models import Model, Q

from clubs.models import Club, FormerLink, Membership, NameWord, Player
from clubs.models.players import FormerName
from clubs.privacy.player_data import HOLDINGS
from ratings.models import Pool, PublishedRating, Rating, RatingChange, Seed
from ratings.services.staleness import locked

# A player has these rows for being added and rated. Any other row shows that someone has a use for them.
MERE_TRACES = (NameWord, FormerName, FormerLink, Membership, Seed, Rating, RatingChange)
Going = Mapping[type[Model], Q]  # Rows that are about to be deleted, and so are no use of a player.
NO_ROWS: Going = MappingProxyType({})


def edited_among(club: Club, players: set[UUID]) -> set[UUID]:
    """A director's work on someone's page is a use for them too."""
    return set(club.memberships.filter(player__in=players, is_edited=True).values_list("player", flat=True))


def unused_visitors(club: Club, players: set[UUID], going: Going = NO_ROWS) -> set[UUID]:
    """Those who came from another club, and for whom this one has no use."""
    elsewhere = Membership.objects.filter(player__in=players, is_erased=False).exclude(club=club)
    members = club.memberships.filter(player__in=elsewhere.values("player"), is_erased=False)
    unused = set(members.values_list("player", flat=True))
    for holding in HOLDINGS.values():
        if holding.model not in (*MERE_TRACES, PublishedRating):
            rows = holding.rows.filter(player__in=unused, **{holding.club: club}).exclude(going.get(holding.model, Q()))
            unused -= set(rows.values_list("player", flat=True))
    return unused - edited_among(club, unused)


def unused_players(club: Club, players: set[UUID], going: Going = NO_ROWS) -> set[UUID]:
    """Those for whom no club has a use."""
    elsewhere = Membership.objects.filter(player__in=players).exclude(club=club)
    unused = players - set(elsewhere.values_list("player", flat=True)) - edited_among(club, players)
    for relation in Player._meta.get_fields(include_hidden=True):
        model: Any = relation.related_model
        if relation.auto_created and model and model not in MERE_TRACES:
            field = relation.remote_field.name  # type: ignore[union-attr]
            rows = model._base_manager.filter(**{f"{field}__in": unused}).exclude(going.get(model, Q()))
            unused -= set(rows.order_by().values_list(field, flat=True).distinct())
    return unused


def let_visitors_go(club: Club, players: set[UUID]) -> None:
    club.memberships.filter(player__in=unused_visitors(club, players)).delete()


def delete_unused(club: Club, players: set[UUID]) -> None:
    for pool in Pool.objects.of_club(club):
        locked(pool.pk)  # A replay that has read their seeds must start again.
    Player.objects.filter(pk__in=unused_players(club, players)).delete()
