"""What a restore must not take back: a letter that has gone, and a member's refusal of news.

Both are read from later backups of the same clubs, where the laptop has any. Members' addresses do go back, since they
may be the mistake.
"""

from collections.abc import Iterable, Sequence

from clubs.links import Signer
from clubs.mail.bulk import digest_of_address
from clubs.models import Letter, LinkKey, Membership, Unsubscribed
from tilehall.backups.later import LaterBackup, Row


def note_as_sent(letter: Row) -> None:
    """A letter is known by its moment and its reader, since ids are used again after a restore."""
    whose = "reader" if letter["reader"] else "address"
    same = Letter.objects.filter(**{name: letter[name] for name in ("club_id", "created_at", "subject", whose)})
    if not same.update(**letter):
        Letter.objects.create(**letter)


def sent_since(later: Sequence[LaterBackup], members: Iterable[Membership]) -> list[Row]:
    """Erasing deletes a person's letters. If the restore brings them back, the backups before the newest have those."""
    restored = {(str(member.club_id), Letter.reader_for(member.player)) for member in members}
    restored -= {(letter["club_id"], letter["reader"]) for letter in later[0].sent}
    erased = {
        (letter["club_id"], letter["reader"], letter["created_at"]): letter
        for backup in later[1:]
        for letter in backup.sent
        if letter["state"] == Letter.State.SENT and (letter["club_id"], letter["reader"]) in restored
    }
    return [*later[0].sent, *erased.values()]


def doubt_letters_of_the_erased(latest: LaterBackup, members: Iterable[Membership]) -> None:
    """If no backup was kept between a letter and its reader's erasure, none shows that it went. It then goes only by
    its own button, and not with all the others.
    """
    for member in members:
        if (str(member.club_id), str(member.player_id)) in latest.erased:
            theirs = Letter.objects.filter(club=member.club_id, reader=Letter.reader_for(member.player))
            theirs.filter(reason=Letter.Reason.RESTORED).update(reason=Letter.Reason.ERASED_SINCE)


def later_addresses(later: Sequence[LaterBackup], members: Iterable[Membership]) -> dict[Membership, str]:
    """Each member's address in the newest backup that has them."""
    known = {(row["club_id"], row["player_id"]): row["email"] for backup in reversed(later) for row in backup.members}
    return {member: known.get((str(member.club_id), str(member.player_id)), member.email) for member in members}


def keep_refusals(refusals: Iterable[Row], addresses: dict[Membership, str]) -> None:
    """A refusal at a later address also holds for the restored one, unless someone who reads there made none."""
    signer = Signer()
    earlier = {(str(club), digest) for club, digest in Unsubscribed.objects.values_list("club", "digest")}
    since = {(row["club_id"], row["digest"]) for row in refusals} - earlier
    refusing: set[tuple[str, str]] = set()
    reading: set[tuple[str, str]] = set()
    for member, address in addresses.items():
        club = str(member.club_id)
        side = refusing if (club, digest_of_address(address, signer)) in since else reading
        if member.email:
            side.add((club, digest_of_address(member.email, signer)))
    for club, digest in since | (refusing - reading):
        Unsubscribed.objects.get_or_create(club_id=club, digest=digest)


def keep_mail_since(later: Sequence[LaterBackup]) -> list[str]:
    """Return who has been given another address since, each with that address. The newest backup comes first."""
    if not later:
        return []
    for row in later[0].link_keys:  # A refusal is a hash under this key, which the site may have made since.
        LinkKey.objects.get_or_create(pk=row["id"], defaults={"key": row["key"]})
    members = Membership.objects.filter(is_erased=False).select_related("player").order_by("pk")
    addresses = later_addresses(later, members)
    keep_refusals(later[0].unsubscribed, addresses)
    for letter in sent_since(later, members):
        note_as_sent(letter)
    doubt_letters_of_the_erased(later[0], members)
    return [
        f"{member.player.full_name} ({address})"
        for member, address in addresses.items()
        if address and address.lower() != member.email.lower()
    ]
