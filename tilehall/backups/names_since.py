"""A restore must not publish a name that has been hidden or erased since. The latest backup says which those are."""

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
    back = Membership.objects.filter(player__in={player for _club, player in latest.erased}, is_erased=False)
    return sorted({one.player.full_name for one in back if (str(one.club_id), str(one.player_id)) in latest.erased})
