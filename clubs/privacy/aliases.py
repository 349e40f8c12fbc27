"""Every name that a person has gone by."""

from collections.abc import Sequence

from django.db.models import Q

from clubs.models import AuditEntry, Player


def with_duplicates(player: Player) -> list[Player]:
    found = [player]
    for kept in found:
        found.extend(Player.objects.filter(merged_into=kept))
    return found


def names_of(players: Sequence[Player], log: Q) -> set[str]:
    """Present and former, and the short forms that were shown."""
    found = {name for player in players for name in (player.name, player.full_name)}
    entries = AuditEntry.objects.filter(log, action__in=["player.renamed", "player.privacy_chosen"])
    for entry in entries.filter(about__player__in=[str(player.pk) for player in players]):
        found |= {entry.before, entry.after} if entry.action == "player.renamed" else {entry.about["shown"]}
    return found


def with_parts(names: set[str]) -> set[str]:
    """Where a text is about a person, their first name or surname alone is taken to mean them."""
    return names | {word for name in names for word in name.replace(",", " ").split() if len(word) > 2}
