from collections.abc import Iterable
from datetime import date
from uuid import UUID

from clubs.models import Club, Player, Viewer
from ratings.models import NationalList, NationalRating


def national_ratings(national_list: NationalList, players: Iterable[UUID]) -> dict[UUID, int]:
    return dict(national_list.ratings.filter(player__in=list(players)).values_list("player", "rating"))


def latest_lists(club: Club, as_of: date | None = None) -> list[NationalList]:
    """The newest under each label."""
    return list(
        {
            word_list.label: word_list
            for word_list in club.national_lists.filter(dated__lte=as_of or date.max).order_by("label", "dated")
        }.values()
    )


def national_ratings_of(player: Player, viewer: Viewer) -> list[NationalRating]:
    """The newest under each label. A federation's figure would give a hidden name away."""
    if player.privacy == Player.Privacy.HIDDEN:
        return []
    held = player.national_ratings.filter(national_list__club__in=Club.objects.visible_to(viewer))
    ordered = held.select_related("national_list").order_by("national_list__label", "national_list__dated")
    return list({rating.national_list.label: rating for rating in ordered}.values())
