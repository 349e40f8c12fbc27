"""Reading a club's roster."""

from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from clubs.models import Club, Membership, Player
from web.sorting import by_name


def memberships_of(club: Club) -> QuerySet[Membership, Any]:
    """Each has its player and `paid_until`."""
    dues = club.dues.filter(player=OuterRef("player")).order_by("-until").values("until")[:1]
    return club.memberships.filter(is_erased=False).select_related("player").annotate(paid_until=Subquery(dues))


def roster_of(club: Club, search: str = "") -> list[Any]:
    """Memberships, by name. Those who have left come last."""
    found = memberships_of(club).filter(Player.objects.named_like(search, in_full=True).holds_its_player())
    return sorted(found, key=lambda member: (member.left_on is not None, by_name(member.player.full_name)))
