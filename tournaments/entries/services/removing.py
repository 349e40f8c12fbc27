"""Taking a player off the list before play, when a director has seen what that does."""

from django.utils.translation import gettext as _

from clubs.mail.bulk import recipient_for
from clubs.mail.outbox import Recipient, tell_each
from clubs.mail.setting_up import has_mail
from clubs.models import AuditEntry, User
from tournaments.changes.door import changing
from tournaments.changes.fresh import fresh_entrant
from tournaments.changes.undoing import undo_repair
from tournaments.entries.letters import GONE, PLACED, Item, News, Writer
from tournaments.entries.queries.recipients import Readers, money
from tournaments.fees import account_of
from tournaments.models import Entrant, SignUp, Tournament
from tournaments.places import holders, is_list_held
from tournaments.setup.services.entrants import remove_entrant
from web.questions import YES, Question

UNTOLD = "untold"


def reader_of(tournament: Tournament, entrant: Entrant) -> Recipient | None:
    readers = Readers(tournament)
    sign_up, member = entrant.sign_ups.first(), readers.members.get(entrant.player_id)
    reader = readers.of(sign_up) if sign_up else recipient_for(member) if member else None
    return reader if reader and reader.address and has_mail() else None


def question_about(tournament: Tournament, entrant: Entrant, back: str) -> Question:
    told = [_("Take %(name)s off the list of players?") % {"name": entrant.full_name}]
    frees_a_place = tournament.places and holders(tournament) <= tournament.places and not entrant.is_withdrawn
    first_in_line = tournament.sign_ups.filter(state=SignUp.State.WAITING).first()
    if frees_a_place and first_in_line and not is_list_held(tournament) and not tournament.has_begun():
        told.append(
            _("The place goes at once to %(name)s, who is first on the waiting list.") % {"name": first_in_line}
        )
    if paid := account_of(tournament, entrant).paid:
        told.append(
            _("Their payment of %(amount)s stays under Fees, until you note a refund.") % {"amount": money(paid)}
        )
    choices = {YES: _("Remove")}
    if reader_of(tournament, entrant) and not tournament.has_begun():
        choices = {YES: _("Remove, and tell them by mail")}
        if not entrant.sign_ups.exists():  # They may never have heard that they were on the list.
            choices[UNTOLD] = _("Remove without a letter")
    return Question(" ".join(told), choices, back=back)


def write_to_player(tournament: Tournament, entrant: Entrant, news: News) -> bool:
    """For someone whom a director entered. The door writes to whoever has an entry."""
    if entrant.sign_ups.exists() or tournament.has_begun() or not (reader := reader_of(tournament, entrant)):
        return False
    item = Item(news, reader.name, account_of(tournament, entrant))
    tell_each(tournament.club, [Writer(tournament).notice(reader, [item])])
    return True


def remove_player(*, actor: User, entrant: Entrant, answer: str = "", back: str = "") -> None:
    """`back` is where the question's Cancel leads."""
    with changing(actor, entrant.division.tournament, needs=None) as tournament:
        entrant = fresh_entrant(entrant)
        if answer not in (YES, UNTOLD) and entrant.number is None:
            raise question_about(tournament, entrant, back)
        was_told = answer == YES and write_to_player(tournament, entrant, GONE)
        remove_entrant(actor=actor, entrant=entrant, was_told=was_told)


def undo_removal(actor: User, entry: AuditEntry) -> None:
    undo_repair(actor, entry)
    for entrant in Entrant.objects.filter(pk__in=entry.before["entrant"] if entry.about.get("was_told") else ()):
        write_to_player(entrant.division.tournament, entrant, PLACED)
