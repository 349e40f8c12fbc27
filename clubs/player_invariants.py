"""What must hold of every player."""

from collections.abc import Iterator

from django.db.models import F, QuerySet
from django.utils.translation import gettext_lazy as _

from clubs.invariants import Invariant, NoRows, Scope
from clubs.models import Membership, Player
from clubs.privacy.player_data import DETAILS, HOLDINGS, no_clash_in


def pointing_at_merged(scope: Scope) -> Iterator[tuple[str, str]]:
    told = _("The player has been merged into another, but still has rows among: %(holding)s.")
    merged = Player.objects.exclude(merged_into=None)
    for name, holding in HOLDINGS.items() if merged.exists() else ():
        rows = holding.rows.filter(player__in=merged)
        for harmless in no_clash_in(name):
            rows = rows.exclude(pk__in=rows.filter(harmless).values("pk"))
        for player in () if holding.is_derived else rows.order_by().values_list("player", flat=True).distinct():
            yield f"player:{player}", told % {"holding": name}


def shown_against_their_choice(scope: Scope) -> Iterator[tuple[str, str]]:
    for player in Player.objects.exclude(privacy=Player.Privacy.FULL, name=F("full_name")):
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
