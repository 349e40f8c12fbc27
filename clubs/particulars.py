"""What tells a club's namesakes apart, for its directors."""

from collections.abc import Collection
from datetime import date
from uuid import UUID

from django.db.models import Count
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from clubs.matching import Matches, with_origin
from clubs.models import Club, Player
from clubs.register import RATINGS, SIGHTINGS


def last_seen_of(club: Club, players: Collection[UUID]) -> dict[UUID, date]:
    return dict(sorted(seen for source in SIGHTINGS for seen in source(club).filter(player__in=players)))


def particulars_of(club: Club, players: Collection[UUID]) -> dict[UUID, str]:
    """Each member's rating, numbers, address, phone and last visit, as far as the club has them."""
    if not players:
        return {}
    ratings = dict(rating for source in RATINGS for rating in source(club).filter(player__in=players))
    last_seen = last_seen_of(club, players)
    found = {}
    for member in club.memberships.filter(player__in=players, is_erased=False):
        rating, day = ratings.get(member.player_id), last_seen.get(member.player_id)
        facts = [
            f"{_('Rating')}: {rating}" if rating else "",
            member.federation_numbers,
            member.email,
            member.phone,
            f"{_('Last seen')}: {date_format(day)}" if day else "",
        ]
        found[member.player_id] = " · ".join(filter(None, facts))
    return found


def labels_for(club: Club, matches: Matches, players: Collection[str]) -> dict[str, str]:
    """By id: each player's name, with whatever helps a director to say whether they are meant."""
    particulars = particulars_of(club, [UUID(pk) for pk in players])
    return {pk: with_origin(matches.label(pk), particulars.get(UUID(pk))) for pk in players}


def particulars_of_namesakes(club: Club) -> dict[str, str]:
    """By player id, for each member whose name another member has too."""
    members = Player.objects.members_of(club).order_by()
    shared = members.values("full_search_name").annotate(count=Count("pk")).filter(count__gt=1)
    namesakes = members.filter(full_search_name__in=shared.values("full_search_name")).values_list("pk", flat=True)
    return {str(pk): facts for pk, facts in particulars_of(club, list(namesakes)).items()}
