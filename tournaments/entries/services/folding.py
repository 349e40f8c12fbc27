"""Making one entry of two, when someone has entered twice."""

from django.db.models import F
from django.utils.translation import gettext as _

from clubs.mail.kept import readdress
from clubs.models import Letter, User
from text.names import name_key
from tournaments.changes.door import changing, log
from tournaments.changes.payments import pass_to_players
from tournaments.changes.sign_ups import tie
from tournaments.entries.queries.statuses import state_of
from tournaments.models import Entrant, SignUp, Tournament
from web.questions import Question
from web.refusals import Conflict

FIRST, LATER = "first", "later"


def fold(later: SignUp, first: SignUp) -> None:
    """The first keeps its turn, fee and choices. It takes the later one's payments, and any answer that it lacks."""
    own = SignUp.objects.filter(pk=first.pk)
    own.update(answers=later.answers | first.answers, phone=first.phone or later.phone)
    if later.player_id and not first.player_id:  # The later one came through the member's own link.
        own.update(player=later.player_id)
    later.payments.update(sign_up=first)
    pass_to_players(own)
    # It is not told that it has lost a place, since its sender has one still.
    emptied: dict[str, object] = {"player": None, "group": None, "answers": {}, "phone": "", "follows_member": False}
    SignUp.objects.filter(pk=later.pk).update(state=SignUp.State.FOLDED, told=SignUp.State.WITHDRAWN, **emptied)


def require_same_sender(sign_up: SignUp, entrant: Entrant) -> None:
    """Folding ends an entry, so accepting does it only for a plain repeat. Any other may be a second person's."""
    if (first := entrant.sign_ups.first()) is None or (sign_up.player_id and first.is_members_own):
        return
    is_same_name = name_key(first.name) == name_key(sign_up.name)
    if not is_same_name or sign_up.email.lower() not in ("", first.email.lower()):
        detail = _(
            "Nothing was accepted: %(name)s is playing already, through an entry with another name or address. If both "
            "are one person's, press Make them one entry. If the first was someone else's, use Not this person on it."
        )
        raise Conflict("entered_already", detail % {"name": entrant})


def fold_into_entrant(sign_up: SignUp, entrant: Entrant) -> None:
    """If a director entered them, it becomes their entry. They keep their fee, unless it chose a special one."""
    if first := entrant.sign_ups.first():
        fold(sign_up, first)
        return
    if entrant.fee_due is not None and not sign_up.fee_tier:
        sign_up.fee_due = None
    tie(sign_up, entrant)
    pass_to_players(SignUp.objects.filter(pk=sign_up.pk))


def take_later_address(first: SignUp, later: SignUp) -> None:
    """The first link went to the other address, so it ends. The later entry's link opens the first from now on."""
    own = SignUp.objects.filter(pk=first.pk)
    if later.email.lower() != first.email.lower():
        own.update(link_counter=F("link_counter") + 1, told="", group=later.group_id)
        readdress(first.tournament.club, [Letter.reader_for(first)], "")
        members = first.tournament.club.memberships.filter(player=first.player_id, email__iexact=first.email)
        if first.follows_member and not later.follows_member:  # The member was made from the mistyped entry.
            members.filter(is_edited=False, joined_on__gte=first.at.date()).update(email=later.email)
        own.update(email=later.email, follows_member=later.follows_member)
    SignUp.objects.filter(pk=later.pk).update(leads_to=first)


def fold_sign_up(*, actor: User, tournament: Tournament, later: int, first: int, answer: str = "") -> None:
    """Where their addresses differ, `answer` says which is the person's: FIRST or LATER."""
    with changing(actor, tournament, needs=None, even_finished=True) as tournament:
        found = tournament.sign_ups.select_related("entrant").in_bulk([first, later])
        if later in found and found[later].state == SignUp.State.FOLDED:
            return
        if len(found) < 2 or found[later].state not in SignUp.UNANSWERED or state_of(found[first]) == "withdrawn":
            raise Conflict("stale_page", _("Not saved: one of these entries has changed since the page was opened."))
        one, other = found[first], found[later]
        if one.player_id and other.player_id not in (None, one.player_id):
            raise Conflict("different_people", _("These entries are of two members. Merge the members first."))
        is_plain = not other.email or other.email.lower() == one.email.lower()
        if not is_plain and answer not in (FIRST, LATER):
            asked = _("The two entries of %(name)s give different addresses. Which should their letters go to?")
            raise Question(asked % {"name": one.name}, {FIRST: one.email or _("No address"), LATER: other.email})
        if other.player_id and answer != FIRST:
            SignUp.objects.filter(pk=later).update(leads_to=one)
            SignUp.objects.filter(pk=first).update(is_members_own=True)
        if answer == LATER and not is_plain:
            take_later_address(one, other)
        if one.state == SignUp.State.WAITING and other.state == SignUp.State.PLACED:
            SignUp.objects.filter(pk=first).update(state=SignUp.State.PLACED)
        fold(other, one)
        log(actor, tournament, "sign_up.folded")
