"""What must hold of every player."""

from collections.abc import Iterator
from functools import cache
from uuid import UUID

from django.db.models import F, QuerySet
from django.utils.translation import gettext_lazy as _

from clubs.invariants import Invariant, NoRows, Scope
from clubs.models import Membership, Player
from clubs.privacy.player_data import DETAILS, HOLDINGS, no_clash_in
from web.prepared import Prepared

NOT_IN_FULL = Prepared(lambda: Player.objects.exclude(privacy=Player.Privacy.FULL, name=F("full_name")))


@cache
def merged_players_in(name: str) -> Prepared[UUID]:
    rows = HOLDINGS[name].rows.exclude(player__merged_into=None)
    for harmless in no_clash_in(name):
        rows = rows.exclude(pk__in=rows.filter(harmless).values("pk"))
    return Prepared(lambda: rows.order_by().values_list("player", flat=True).distinct())


def pointing_at_merged(scope: Scope) -> Iterator[tuple[str, str]]:
    told = _("The player has been merged into another, but still has rows among: %(holding)s.")
    for name, holding in HOLDINGS.items():
        for player in () if holding.is_derived else merged_players_in(name)():
            yield f"player:{player}", told % {"holding": name}


def shown_against_their_choice(scope: Scope) -> Iterator[tuple[str, str]]:
    for player in NOT_IN_FULL():
        if player.name != player.shown_form(player.full_name):
            yield f"player:{player.pk}", str(_("The name that is shown is not the one that they chose."))


def erased_with_details() -> QuerySet[Membership]:
    return Membership.objects.filter(is_erased=True).exclude(**DETAILS)


INVARIANTS = [
    Invariant("nothing_points_at_a_merged_player", pointing_at_merged),
    Invariant("shown_as_chosen", shown_against_their_choice),
    Invariant(
        "erased_details_are_gone",
        NoRows(
            erased_with_details, "player", "player", _("Club %(club)s erased them, but has their details."), club="club"
        ),
    ),
]
