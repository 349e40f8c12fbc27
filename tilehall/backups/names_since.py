"""A restore must not publish a name that has been hidden or erased since. The latest backup says which those are."""

from uuid import UUID

from clubs.models import Membership, Player
from clubs.privacy.player_data import changing_players
from clubs.services.merging import clubs_of, strictest
from clubs.services.players import set_privacy
from tilehall.backups.later import LaterBackup


def keep_names_hidden(latest: LaterBackup) -> list[str]:
    """Return those who were erased since. They are only hidden, because the erasure may be the mistake."""
    for player in Player.objects.filter(pk__in=latest.hidden, merged_into=None):
        if (privacy := strictest(player.privacy, latest.hidden[str(player.pk)])) != player.privacy:
            with changing_players(player):
                set_privacy(None, clubs_of(player), player, privacy)
    for club_id, player_id in latest.erased:
        Membership.objects.filter(club=UUID(club_id), player=UUID(player_id), is_erased=False).update(was_erased=True)
    return sorted(set(Membership.objects.filter(was_erased=True).values_list("player__full_name", flat=True)))
