"""Removing the players that an import or a rehearsal made, once it is gone."""

from typing import Any
from uuid import UUID

from clubs.models import Club, Membership, NameWord, Player
from ratings.models import Pool, Rating, RatingChange, Seed
from ratings.services.staleness import locked

# A player has these rows for being added and rated. Any other row shows that someone has a use for them.
MERE_TRACES = (NameWord, Membership, Seed, Rating, RatingChange)
# So does a director's work on their page.
EDITS = ("member.changed", "member.left", "player.renamed", "player.privacy_chosen")


def delete_unused(club: Club, players: set[UUID]) -> None:
    for pool in Pool.objects.of_club(club):
        locked(pool.pk)  # A replay that has read their seeds must start again.
    players -= set(Membership.objects.filter(player__in=players).exclude(club=club).values_list("player", flat=True))
    edits = club.log.filter(action__in=EDITS, about__player__in=list(map(str, players)))
    players -= {UUID(about["player"]) for about in edits.values_list("about", flat=True)}
    for relation in Player._meta.get_fields(include_hidden=True):
        model: Any = relation.related_model
        if relation.auto_created and model and model not in MERE_TRACES:
            field = relation.remote_field.name  # type: ignore[union-attr]
            players -= set(model._base_manager.filter(**{f"{field}__in": players}).values_list(field, flat=True))
    Player.objects.filter(pk__in=players).delete()
