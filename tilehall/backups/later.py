"""Reading the backups that were made after a restored one, which know what the restore must not take back."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from clubs.models import Club, Letter, Player
from tilehall.backups import layout

Row = dict[str, Any]
OF_A_SENT_LETTER = (
    "club_id",
    "reader",
    "sharers",
    "address",
    "subject",
    "digest",
    "created_at",
    "closed_at",
    "state",
    "reason",
    "answer",
    "body",
    "unsubscribe_url",
    "reply_to",
    "is_automatic",
)
OF_A_MEMBER = ("club_id", "player_id", "email")


class LaterBackup(NamedTuple):
    link_keys: list[Row]
    unsubscribed: list[Row]
    sent: list[Row]
    members: list[Row]
    erased: set[tuple[str, str]]  # Each a club and a player.
    hidden: dict[str, str]  # By player: how their name is shown, unless it is in full.


def rows_in(archive: ZipFile, manifest: dict[str, Any], label: str) -> list[Row]:
    if label not in manifest["tables"]:  # Backups of an earlier schema hold no letters.
        return []
    columns = manifest["tables"][label]["columns"]
    with archive.open(layout.table_in(archive, label)) as member:
        return [dict(zip(columns, json.loads(line), strict=True)) for line in member]


def may_have_arrived(letter: Row) -> bool:
    return bool(letter["state"] == Letter.State.SENT or letter["reason"] == Letter.Reason.UNANSWERED)


def is_to_be_erased(member: Row) -> bool:
    """They were erased, or an earlier restore brought them back and no director has decided since."""
    return bool(member["is_erased"] or member.get("was_erased"))


def later_backups(backups: Iterable[Path], made_at: str) -> Iterator[LaterBackup]:
    """From each backup that was made after that moment, has one of this site's clubs, and can be read."""
    clubs = {str(pk) for pk in Club.objects.values_list("pk", flat=True)}
    for backup in backups:
        with suppress(*layout.DAMAGE), ZipFile(backup) as archive:
            manifest = layout.manifest_in(archive)
            its_clubs = {club["id"] for club in rows_in(archive, manifest, "clubs.club")}
            if manifest["made_at"] > made_at and its_clubs & clubs:
                unsubscribed = rows_in(archive, manifest, "clubs.unsubscribed")
                sent = [row for row in rows_in(archive, manifest, "clubs.letter") if may_have_arrived(row)]
                members = rows_in(archive, manifest, "clubs.membership")
                privacy = {row["id"]: row.get("privacy") for row in rows_in(archive, manifest, "clubs.player")}
                yield LaterBackup(
                    rows_in(archive, manifest, "clubs.linkkey"),
                    [row for row in unsubscribed if row["club_id"] in clubs],
                    [{name: row[name] for name in OF_A_SENT_LETTER} for row in sent if row["club_id"] in clubs],
                    [{name: row[name] for name in OF_A_MEMBER} for row in members if not row["is_erased"]],
                    {(row["club_id"], row["player_id"]) for row in members if is_to_be_erased(row)},
                    {player: shown for player, shown in privacy.items() if shown and shown != Player.Privacy.FULL},
                )
