"""What a restore must not take back: a letter that has gone, and a member's refusal of news.

Both are read from a later backup of the same clubs, where the laptop has one.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from clubs.mail.outbox import close
from clubs.models import Club, Letter, LinkKey, Unsubscribed
from tilehall.backups import layout

Row = dict[str, Any]
OF_A_SENT_LETTER = ("club_id", "reader", "sharers", "address", "subject", "digest", "created_at", "closed_at")


class LaterMail(NamedTuple):
    link_keys: list[Row]
    unsubscribed: list[Row]
    sent: list[Row]


def rows_in(archive: ZipFile, manifest: dict[str, Any], label: str) -> list[Row]:
    if label not in manifest["tables"]:  # Backups of an earlier schema hold no letters.
        return []
    columns = manifest["tables"][label]["columns"]
    with archive.open(layout.member_for(label)) as member:
        return [dict(zip(columns, json.loads(line), strict=True)) for line in member]


def later_mail(backups: Iterable[Path], made_at: str) -> LaterMail | None:
    """From the first of the backups that was made after that moment, has one of this site's clubs, and can be read."""
    clubs = {str(pk) for pk in Club.objects.values_list("pk", flat=True)}
    for backup in backups:
        with suppress(*layout.DAMAGE), ZipFile(backup) as archive:
            manifest = json.loads(archive.read(layout.MANIFEST))
            its_clubs = {club["id"] for club in rows_in(archive, manifest, "clubs.club")}
            if manifest["made_at"] > made_at and its_clubs & clubs:
                unsubscribed = rows_in(archive, manifest, "clubs.unsubscribed")
                sent = [row for row in rows_in(archive, manifest, "clubs.letter") if row["state"] == Letter.State.SENT]
                return LaterMail(
                    rows_in(archive, manifest, "clubs.linkkey"),
                    [row for row in unsubscribed if row["club_id"] in clubs],
                    [{name: row[name] for name in OF_A_SENT_LETTER} for row in sent if row["club_id"] in clubs],
                )
    return None


def note_as_sent(letter: Row) -> None:
    """A letter is known by its moment and its reader, since ids are used again after a restore."""
    whose = "reader" if letter["reader"] else "address"
    same = Letter.objects.filter(**{name: letter[name] for name in ("club_id", "created_at", "subject", whose)})
    if close(same, Letter.State.SENT):
        same.update(address=letter["address"], closed_at=letter["closed_at"])
    else:
        Letter.objects.create(state=Letter.State.SENT, **letter)


def keep_mail_since(made_at: str, backups: Iterable[Path]) -> None:
    """`made_at` is that of the backup which has just been restored. The other backups come newest first."""
    if not (later := later_mail(backups, made_at)):
        return
    for row in later.link_keys:  # A refusal is a hash under this key, which the site may have made since.
        LinkKey.objects.get_or_create(pk=row["id"], defaults={"key": row["key"]})
    for row in later.unsubscribed:
        Unsubscribed.objects.get_or_create(club_id=row["club_id"], digest=row["digest"])
    for letter in later.sent:
        note_as_sent(letter)
