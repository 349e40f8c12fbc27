from collections.abc import Mapping
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.models import Club, Player, User
from clubs.refusals import BadInput
from clubs.services.players import add_players
from ratings.models import Rating, Seed
from ratings.services.pools import pool_to_change
from ratings.systems.tilehall import Strength

LOWEST_SEED, HIGHEST_SEED = 1, 4000


def check_rating(rating: int) -> None:
    if not LOWEST_SEED <= rating <= HIGHEST_SEED:
        detail = _("%(rating)d cannot be a rating: ratings are from %(lowest)d to %(highest)d.")
        facts = {"rating": rating, "lowest": LOWEST_SEED, "highest": HIGHEST_SEED}
        raise BadInput("rating_out_of_range", detail % facts, field="rating")


@transaction.atomic
def seed_newcomers(*, actor: User, club: Club, ratings: Mapping[UUID, int]) -> None:
    """Give a starting rating to those of the players who have no rating in the club's pool yet."""
    require_director(actor, club)
    for rating in ratings.values():
        check_rating(rating)
    if not ratings:
        return
    pool, today = pool_to_change(club), club.today()
    rated = set(pool.ratings.filter(player__in=ratings).values_list("player", flat=True))
    new = {player: rating for player, rating in ratings.items() if player not in rated}
    if not new:
        return
    Seed.objects.bulk_create(Seed(pool=pool, player_id=player, rating=new[player], dated=today) for player in new)
    Rating.objects.bulk_create(
        Rating(pool=pool, player_id=player, rating=rating, deviation=round(Strength.seeded(rating).deviation))
        for player, rating in new.items()
    )
    audit.record(actor, club, "ratings.seeded", after={str(player): rating for player, rating in new.items()})


@transaction.atomic
def add_seeded_player(*, actor: User, club: Club, name: str, rating: int | None = None) -> Player:
    [player] = add_players(actor=actor, club=club, names=[name])
    seed_newcomers(actor=actor, club=club, ratings={player.pk: rating} if rating else {})
    return player
