"""Writing to many people at once, and letting them say no to that."""

import hashlib
from collections.abc import Iterable, Sequence

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from clubs import audit
from clubs.access import require_director
from clubs.links import Signer
from clubs.mail.outbox import Recipient, in_language, letter_to, post
from clubs.mail.setting_up import MOVED, has_mail, has_moved
from clubs.mail.wording import paragraphs
from clubs.models import Club, Letter, Membership, User
from web.addresses import address_for_mail, is_only_for_this_laptop, phones_can_reach
from web.refusals import BadInput, Conflict

FOOTER = _("To get no more mail of this kind from %(club)s, open %(link)s")
FOOTER_WITH_LOCAL_LINK = _(
    "To get no more mail of this kind from %(club)s, reply and say so. "
    "This link does the same, but it opens only at the club: %(link)s"
)
FOOTER_WITH_NO_LINK = _("To get no more mail of this kind from %(club)s, reply and say so.")


def links_open_from_home() -> bool:
    return not settings.ON_LAPTOP and phones_can_reach(address_for_mail())


def footer_for_news() -> StrOrPromise:
    if links_open_from_home():
        return FOOTER
    return FOOTER_WITH_NO_LINK if is_only_for_this_laptop(address_for_mail()) else FOOTER_WITH_LOCAL_LINK


def digest_of_address(address: str, signer: Signer) -> str:
    return signer.sign(f"address:{address.lower()}", 0)


def unsubscribe_subject(club: Club, digest: str) -> str:
    return f"unsubscribe:{club.pk}:{digest}"


def unsubscribe_path(club: Club, address: str, signer: Signer) -> str:
    digest = digest_of_address(address, signer)
    return reverse("clubs:unsubscribe", args=[club.slug, digest, signer.sign(unsubscribe_subject(club, digest), 0)])


def choose_bulk_mail(*, club: Club, digest: str, is_wanted: bool) -> None:
    """The caller has checked a link that only the address's owner holds."""
    if is_wanted:
        club.unsubscribed.filter(digest=digest).delete()
    else:
        club.unsubscribed.get_or_create(digest=digest)


def has_unsubscribed(club: Club, address: str) -> bool:
    return club.unsubscribed.filter(digest=digest_of_address(address, Signer())).exists()


@transaction.atomic
def choose_for_member(*, actor: User, member: Membership, wants_mail: bool) -> None:
    """For a member who tells a director, as one must whose link to unsubscribe does not open from home."""
    club, player = member.club, member.player
    require_director(actor, club)
    if member.email:
        choose_bulk_mail(club=club, digest=digest_of_address(member.email, Signer()), is_wanted=wants_mail)
        audit.record(actor, club, "member.changed", about={"player": player.pk, "name": player.full_name})


def recipient_for(member: Membership) -> Recipient:
    return Recipient(member.email, member.language, member.player.full_name, Letter.reader_for(member.player))


def recipients_among(members: Iterable[Membership]) -> list[Recipient]:
    return [recipient_for(member) for member in members]


def together(first: Recipient, other: Recipient) -> Recipient:
    sharers = (*(first.sharers or [first.reader]), other.reader)
    return first._replace(
        name=f"{first.name}, {other.name}", reader="", sharers=sharers, notes=first.notes + other.notes
    )


def reachable(club: Club, people: Iterable[Recipient], *, is_news: bool = True) -> list[Recipient]:
    """Without those who have no address, or want no news. A family that shares an address counts once."""
    signer, refusing = Signer(), set(club.unsubscribed.values_list("digest", flat=True) if is_news else ())
    found: dict[str, Recipient] = {}
    for person in people:
        if person.address and digest_of_address(person.address, signer) not in refusing:
            first = found.get(person.address.lower())
            found[person.address.lower()] = together(first, person) if first else person
    return list(found.values())


def digest_of_text(subject: StrOrPromise, body: StrOrPromise) -> str:
    text = "\n".join(in_language(settings.LANGUAGE_CODE, part) for part in (subject, body))
    return hashlib.sha256(text.encode()).hexdigest()


def not_yet_written_to(
    club: Club, people: Iterable[Recipient], subject: StrOrPromise, body: StrOrPromise
) -> list[Recipient]:
    """Those for whom the Outbox lists no letter with this text, sent or still to go."""
    same = club.letters.filter(digest=digest_of_text(subject, body)).exclude(state=Letter.State.WITHDRAWN)
    addresses = {address.lower() for address in same.values_list("address", flat=True)}
    return [person for person in people if person.address.lower() not in addresses]


def require_mail() -> None:
    if not has_mail():
        raise Conflict("no_mail", str(_("This site has no mail set up.")))
    if has_moved():
        raise Conflict("site_moved", str(MOVED))


@transaction.atomic
def write_to(
    *,
    actor: User,
    club: Club,
    people: Sequence[Recipient],
    subject: StrOrPromise,
    body: StrOrPromise,
    is_automatic: bool = False,
    is_news: bool = True,
) -> int:
    """Each gets a letter of their own. Lazy texts are put in each reader's language. Return how many were written.

    A letter about someone's own affairs, such as a fee, is no news: it also goes to those who have unsubscribed.
    """
    require_director(actor, club)
    require_mail()
    if not (people := reachable(club, people, is_news=is_news)):
        raise BadInput("nobody_to_write_to", str(_("Choose someone who has an email address.")))
    parts = (subject, body, footer_for_news())
    texts = {
        language: [in_language(language, text) for text in parts] for language in {person.language for person in people}
    }
    signer, site, digest, letters = Signer(), address_for_mail(), digest_of_text(subject, body), []
    for person in people:
        its_subject, its_body, footer = texts[person.language]
        link = site + unsubscribe_path(club, person.address, signer) if is_news else ""
        notes = "\n".join(in_language(person.language, note) for note in person.notes)
        ending = f"-- \n{footer % {'club': club, 'link': link}}" if is_news else ""
        letter = letter_to(person, club, its_subject, str(paragraphs(its_body, notes, ending)))
        letter.reply_to = actor.email
        letter.digest = digest
        letter.unsubscribe_url = link
        letter.is_automatic = is_automatic
        letters.append(letter)
    post(letters)
    audit.record(actor, club, "mail.written", about={"count": len(letters)})
    return len(letters)
