"""Who reads about each entry, and the groups of an event's people that a director can write to."""

from collections.abc import Iterator
from uuid import UUID

from django.db.models import QuerySet
from django.template.defaultfilters import floatformat
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from clubs.links import Signer
from clubs.mail.bulk import digest_of_address, recipient_for
from clubs.mail.outbox import Recipient
from clubs.mail.wording import filled
from clubs.models import Letter, Membership, Player
from text.names import looks_like_a_name
from tournaments.entries.queries.statuses import statuses_of
from tournaments.fees import Accounts, FeeAccount
from tournaments.models import SignUp, Tournament
from tournaments.places import playing

EVERYONE, UNPAID, WAITING = "", "unpaid", "waiting"
GROUPS = {EVERYONE: _("Everyone with a place"), UNPAID: _("Not paid"), WAITING: _("Waiting list")}


class Readers:
    """The members among an event's entries and entrants, read once."""

    def __init__(self, tournament: Tournament) -> None:
        entered = Player.objects.filter(entries__division__tournament=tournament)
        signed_up = Player.objects.filter(sign_ups__tournament=tournament)
        members = tournament.club.memberships.filter(is_erased=False).select_related("player")
        theirs = members.filter(player__in=entered) | members.filter(player__in=signed_up)
        self.members: dict[object, Membership] = {member.player_id: member for member in theirs}

    def of(self, sign_up: SignUp) -> Recipient:
        """An address that is not the member's is told only the name that was typed beside it."""
        if sign_up.follows_member and (member := self.members.get(sign_up.player_id)):
            return recipient_for(member)._replace(language=member.language or sign_up.language)
        return Recipient(sign_up.email, sign_up.language, sign_up.name, Letter.reader_for(sign_up))


def name_in_a_letter(typed: str) -> StrOrPromise:
    """Anyone can type anything as a name, and must not send their own message that way."""
    first_word = "".join(typed.split()[:1])
    return next((name for name in (typed, first_word) if looks_like_a_name(name)), _("The person who was entered"))


def money(amount: object) -> StrOrPromise:
    """It is written as its reader's language writes numbers."""
    text: StrOrPromise = lazy(floatformat, str)(amount, -2)
    return text


def people_in(tournament: Tournament, state: SignUp.State) -> Iterator[tuple[Recipient, FeeAccount, Membership | None]]:
    """Where an entry gives no address, the register's is used."""
    readers, reached = Readers(tournament), set()
    for status in statuses_of(tournament):
        person = readers.of(status.sign_up)
        if status.state == state and (person.address or not status.entrant) and status.holder not in reached:
            reached.add(status.holder)
            yield person, status.account, readers.members.get(status.sign_up.player_id)
    others = playing(tournament).select_related("player") if state == SignUp.State.PLACED else ()
    for entrant, account in Accounts(tournament).beside(one for one in others if one not in reached):
        member = readers.members.get(entrant.player_id)
        yield recipient_for(member) if member else Recipient("", name=entrant.full_name), account, member


def recipients_of(tournament: Tournament, group: str) -> list[Recipient]:
    """A letter to everyone is news, which a member who has unsubscribed gets at no address."""
    signer, refusing = Signer(), set(tournament.club.unsubscribed.values_list("digest", flat=True))
    recipients = []
    for person, account, member in people_in(
        tournament, SignUp.State.WAITING if group == WAITING else SignUp.State.PLACED
    ):
        name = name_in_a_letter(person.name)
        if group == UNPAID and account.to_pay:
            note = filled(
                _("%(name)s has %(amount)s to pay for %(event)s."),
                name=name,
                amount=money(account.to_pay),
                event=tournament.name,
            )
            recipients.append(person._replace(notes=(note,)))
        elif group == EVERYONE and member and digest_of_address(member.email, signer) in refusing:
            recipients.append(person._replace(address=""))
        elif group != UNPAID:
            note = filled(_("This letter is about the entry of %(name)s."), name=name)
            recipients.append(person._replace(notes=(note,)))
    return recipients


def member_made_from(entry: SignUp, player: UUID | None) -> QuerySet[Membership]:
    """The player's membership, if all that the club knows of them is what that entry said."""
    members = entry.tournament.club.memberships.filter(player=player, is_edited=False)
    return members.filter(email__iexact=entry.email, joined_on__gte=entry.at.date())
