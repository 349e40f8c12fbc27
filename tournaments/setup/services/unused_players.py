"""Removing the players that an import or a rehearsal made, once it is gone."""

from typing import Any
from uuid import UUID

from clubs.models import Club, Membership, NameWord, Player
from clubs.privacy.player_data import HOLDINGS
from ratings.models import Pool, PublishedRating, Rating, RatingChange, Seed
from ratings.services.staleness import locked

# A player has these rows for being added and rated. Any other row shows that someone has a use for them.
MERE_TRACES = (NameWord, Membership, Seed, Rating, RatingChange)
# So does a director's work on their page.
EDITS = ("member.changed", "member.left", "player.renamed", "player.privacy_chosen")


def edited_among(club: Club, players: set[UUID]) -> set[UUID]:
    edits = club.log.filter(action__in=EDITS, about__player__in=list(map(str, players)))
    return {UUID(about["player"]) for about in edits.values_list("about", flat=True)}


def let_visitors_go(club: Club, players: set[UUID]) -> None:
    """Those who came from another club stop being members of this one, unless it has a use for them."""
    elsewhere = Membership.objects.filter(player__in=players, is_erased=False).exclude(club=club)
    unused = club.memberships.filter(player__in=elsewhere.values("player"), is_erased=False)
    for holding in HOLDINGS.values():
        if holding.model not in (*MERE_TRACES, PublishedRating):
            unused = unused.exclude(
                player__in=holding.rows.filter(player__in=players, **{holding.club: club}).values("player")
            )
    unused.exclude(player__in=edited_among(club, players)).delete()


def delete_unused(club: Club, players: set[UUID]) -> None:
    for pool in Pool.objects.of_club(club):
        locked(pool.pk)  # A replay that has read their seeds must start again.
    players -= set(Membership.objects.filter(player__in=players).exclude(club=club).values_list("player", flat=True))
    players -= edited_among(club, players)
    for relation in Player._meta.get_fields(include_hidden=True):
        model: Any = relation.related_model
        if relation.auto_created and model and model not in MERE_TRACES:
            field = relation.remote_field.name  # type: ignore[union-attr]
            players -= set(model._base_manager.filter(**{f"{field}__in": players}).values_list(field, flat=True))
    Player.objects.filter(pk__in=players).delete()
