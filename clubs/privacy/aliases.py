"""Every name that a person has gone by."""

from collections.abc import Sequence

from clubs.models import Club, Player
from clubs.models.players import FormerName


def with_duplicates(player: Player) -> list[Player]:
    found = [player]
    for kept in found:
        found.extend(Player.objects.filter(merged_into=kept))
    return found


def names_of(players: Sequence[Player], club: Club | None = None) -> set[str]:
    """Present and former, and the short forms that were shown. With `club`, only the former ones that it knew."""
    former = FormerName.objects.filter(player__in=players, **({"club": club} if club else {}))
    return {name for player in players for name in (player.name, player.full_name)} | set(
        former.values_list("name", flat=True)
    )
