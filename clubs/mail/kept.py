"""Letters that have not gone yet: who sees them, and sending, withdrawing, readdressing and erasing them."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs import audit
from clubs.access import require_director
from clubs.links import Signer
from clubs.mail.bulk import choose_bulk_mail, digest_of_address, has_unsubscribed, require_mail, unsubscribe_path
from clubs.mail.outbox import SEND, close
from clubs.models import Club, Letter, Player, User
from clubs.privacy.aliases import with_duplicates
from jobs.services import queue
from web.addresses import address_for_mail
from web.questions import YES, Question

CAN_GO = Q(state=Letter.State.WAITING) | Q(reason__in=[Letter.Reason.READDRESSED, Letter.Reason.RESTORED])
MAY_HAVE_GONE = (Letter.Reason.RESTORED, Letter.Reason.ERASED_SINCE, Letter.Reason.UNANSWERED)


def letters_seen_by(viewer: User, club: Club) -> QuerySet[Letter]:
    """A password reset belongs to no club. The site's owner sees it listed, and so do its reader's directors."""
    resets = Q(club=None) if viewer.is_superuser else Q(user__in=club.roles.values("user"))
    return Letter.objects.filter(Q(club=club) | resets)


def unsent(letters: QuerySet[Letter]) -> QuerySet[Letter]:
    return letters.filter(state__in=[Letter.State.WAITING, Letter.State.FAILED]).exclude(body="")


def chosen_letters(actor: User, club: Club, letter_id: int, *, with_earlier: bool) -> QuerySet[Letter]:
    """One letter, or all that wait up to it: a page that was left open never reaches letters written since."""
    letters = unsent(letters_seen_by(actor, club))
    if with_earlier:
        return letters.filter(CAN_GO, pk__lte=letter_id)
    return letters.filter(pk=letter_id)


@transaction.atomic
def send_again(*, actor: User, club: Club, letter_id: int, with_earlier: bool = False) -> int:
    """Return how many letters are on their way. One that is being sent at this moment is not sent a second time."""
    require_director(actor, club)
    require_mail()
    letters = chosen_letters(actor, club, letter_id, with_earlier=with_earlier)
    count = letters.count()
    held_up = letters.exclude(reason="")
    if held_up.update(state=Letter.State.WAITING, tries=0, due_at=timezone.now(), closed_at=None, reason="", answer=""):
        audit.record(actor, club, "mail.written", about={"count": count})
    if count:
        queue(SEND, {}, club_id=None)
    return count


@transaction.atomic
def withdraw(*, actor: User, club: Club, letter_id: int, with_earlier: bool = False, is_sure: bool = False) -> int:
    """Return how many letters will now not be sent."""
    require_director(actor, club)
    letters = chosen_letters(actor, club, letter_id, with_earlier=with_earlier)
    if not is_sure and (count := letters.count()):
        asked = ngettext(
            "Delete %(count)d letter without sending it? This cannot be undone.",
            "Delete %(count)d letters without sending them? This cannot be undone.",
            count,
        )
        raise Question(asked % {"count": count}, {YES: _("Do not send")})
    if count := close(letters, Letter.State.WITHDRAWN):
        audit.record(actor, club, "mail.withdrawn", about={"count": count})
    return count


def hold_restored_letters() -> None:
    """The site that made the backup may have sent them since, so a director decides whether they go."""
    waiting = Letter.objects.filter(state=Letter.State.WAITING)
    waiting.update(state=Letter.State.FAILED, reason=Letter.Reason.RESTORED, answer="", closed_at=timezone.now())


def readers_of(player: Player) -> list[str]:
    """A letter may have been written to a duplicate that has since been merged into the player."""
    return [Letter.reader_for(one) for one in with_duplicates(player)]


def part_shared_letters(club: Club, readers: Collection[str], address: str) -> None:
    """Someone who leaves a shared address gets their own copy of each unsent letter to it."""
    for letter in unsent(club.letters.filter(reader="")).exclude(address__iexact=address):
        if leaving := [reader for reader in letter.sharers if reader in readers]:
            staying = [reader for reader in letter.sharers if reader not in readers]
            if len(staying) > 1:
                club.letters.filter(pk=letter.pk).update(sharers=staying)
            elif staying:
                club.letters.filter(pk=letter.pk).update(reader=staying[0], sharers=[])
            letter.pk = None if staying else letter.pk
            letter.reader = leaving[0]
            letter.sharers = []
            letter.save()


def readdress(club: Club, readers: Collection[str], address: str) -> None:
    """Unsent letters follow their reader to a new address, so that no private link goes to the one that was wrong."""
    part_shared_letters(club, readers, address)
    letters = unsent(club.letters.filter(reader__in=readers)).exclude(address=address)
    if not address:
        close(letters, Letter.State.WITHDRAWN, Letter.Reason.ADDRESS_GONE)
        return
    for letter in letters:
        link = letter.unsubscribe_url and address_for_mail() + unsubscribe_path(club, address, Signer())
        was_refused = letter.state == Letter.State.FAILED and letter.reason not in MAY_HAVE_GONE
        letters.filter(pk=letter.pk).update(
            address=address,
            body=letter.body.replace(letter.unsubscribe_url, link),
            unsubscribe_url=link,
            reason=Letter.Reason.READDRESSED if was_refused else letter.reason,
            answer="",
        )


def follow_member(club: Club, player: Player, former: str, address: str) -> None:
    """Unsent letters go to a member's new address. So does a refusal of news, unless another member reads there."""
    readdress(club, readers_of(player), address)
    sharing = club.memberships.filter(email__iexact=address).exclude(player=player)
    if address and has_unsubscribed(club, former) and not sharing.exists():
        choose_bulk_mail(club=club, digest=digest_of_address(address, Signer()), is_wanted=False)


def erase_letters(club: Club, readers: Collection[str], address: str) -> None:
    """Delete a person's letters, at whatever address. One that they share with others stays for those.

    The address decides only for a letter that an earlier release wrote, which names no reader.
    """
    club.letters.filter(reader__in=readers).delete()
    for letter in club.letters.filter(reader=""):
        staying = [reader for reader in letter.sharers if reader not in readers]
        if staying and staying != letter.sharers:
            club.letters.filter(pk=letter.pk).update(sharers=staying)
        elif not staying and (letter.sharers or letter.address.lower() == address.lower()):
            letter.delete()
