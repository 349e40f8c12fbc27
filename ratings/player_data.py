"""Ratings' part in merging, exporting and erasing players."""

from clubs.locks import LockOrder
from clubs.models import AuditEntry, Club, Player
from clubs.privacy.player_data import HOLDINGS, Holding, PlayerData
from clubs.privacy.redaction import Scrubber
from ratings.models import Adjustment, NationalRating, PublishedRating, Rating, RatingChange, Seed
from ratings.services.carrying import carry_again
from ratings.services.players import rerate_players


def erase(club: Club, player: Player, scrubber: Scrubber) -> None:
    """A national rating would say who it was. The club's own stay, as opponents' ratings rest on them."""
    HOLDINGS["national_ratings"].of(player, club).delete()
    # An association sets the ratings of players who are not its members, and whose erasure would not reach its log.
    adjusted = AuditEntry.objects.filter(action="rating.adjusted", about__player=str(player.pk))
    scrubber.in_own_affairs().clean_rows(adjusted.exclude(club__memberships__player=player), "about", "reason")


PLAYER_DATA = PlayerData(
    locks=LockOrder.RATING_POOL,
    holdings={
        "seeds": Holding(Seed, "pool__uses__club", {"dated": "dated", "rating": "rating", "system": "system"}),
        "adjustments": Holding(Adjustment, "period__club", {"dated": "period__played_on", "rating": "rating"}),
        "national_ratings": Holding(
            NationalRating,
            "national_list__club",
            {"list": "national_list__label", "dated": "national_list__dated", "rating": "rating", "name": "name"},
            once_per="national_list",
        ),
        "published_ratings": Holding(
            PublishedRating,
            "published_list__pool__uses__club",
            {"dated": "published_list__dated", "rank": "rank", "rating": "rating"},
        ),
        "ratings": Holding(
            Rating, "pool__uses__club", {"pool": "pool__name", "rating": "rating", "games": "games"}, is_derived=True
        ),
        "rating_changes": Holding(
            RatingChange,
            "period__club",
            {"event": "period__name", "played_on": "played_on", "before": "before", "after": "after"},
            is_derived=True,
        ),
    },
    return_later=carry_again,
    after_move=rerate_players,
    erase=erase,
)
