"""A restore must not publish a name that has been hidden or erased since. Later backups say which those are."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

from clubs.models import Membership, Player
from clubs.privacy.player_data import changing_players
from clubs.services.merging import clubs_of, strictest
from clubs.services.players import set_privacy
from tilehall.backups import layout
from tilehall.backups.mail_since import Row, rows_in


def later_people(made_at: str, backups: Iterable[Path]) -> tuple[list[Row], list[Row]]:
    """The players and memberships of the newest backup that was made after that moment and has one of these clubs."""
    clubs = set(map(str, Membership.objects.values_list("club", flat=True).distinct()))
    for backup in backups:
        with suppress(*layout.DAMAGE), ZipFile(backup) as archive:
            manifest = layout.manifest_in(archive)
            members = rows_in(archive, manifest, "clubs.membership") if manifest["made_at"] > made_at else []
            if any(row["club_id"] in clubs for row in members):
                return rows_in(archive, manifest, "clubs.player"), members
    return [], []


def keep_names_hidden(made_at: str, backups: Iterable[Path]) -> list[str]:
    """Return those who were erased since. They are only hidden, because the erasure may be the mistake."""
    players, members = later_people(made_at, backups)
    chosen = {row["id"]: row["privacy"] for row in players if row.get("privacy") in Player.Privacy.values[1:]}
    for player in Player.objects.filter(pk__in=chosen, merged_into=None):
        if (privacy := strictest(player.privacy, chosen[str(player.pk)])) != player.privacy:
            with changing_players(player):
                set_privacy(None, clubs_of(player), player, privacy)
    erased = {(row["club_id"], row["player_id"]) for row in members if row.get("is_erased")}
    back = Membership.objects.filter(player__in={player for _club, player in erased}, is_erased=False)
    return sorted({one.player.full_name for one in back if (str(one.club_id), str(one.player_id)) in erased})
