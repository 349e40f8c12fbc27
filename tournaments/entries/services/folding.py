"""Making one entry of two, when someone has entered twice."""

from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from clubs.mail.kept import readdress
from clubs.models import Letter, User
from ratings.services.seeds import seed_newcomers
from text.names import name_key
from tournaments.changes.door import changing, log
from tournaments.changes.payments import pass_to_players
from tournaments.changes.sign_ups import tie
from tournaments.entries.letters import tell_of_folding
from tournaments.entries.queries.recipients import member_made_from
from tournaments.entries.queries.statuses import state_of
from tournaments.models import Entrant, SignUp, Tournament
from web.questions import Question
from web.refusals import Conflict

FIRST, LATER = "first", "later"
MADE_ONE = "sign_up.made_one"
# What undoing needs of each entry. The log holds no details that anyone typed.
TIES = ("id", "player_id", "group_id", "follows_member", "is_members_own")


def details_of(entry: SignUp) -> dict[str, str]:
    """What its sender typed, less what they left empty."""
    rating = entry.state in SignUp.UNANSWERED and entry.rating  # Once it is accepted, the member's rating stands.
    given = {_("Email"): entry.email.lower(), _("Phone"): entry.phone, _("Rating"): str(rating or "")}
    return {label: value for label, value in (given | entry.answers).items() if value}


def ask_which_is_right(first: SignUp, later: SignUp) -> None:
    own, theirs = details_of(first), details_of(later)
    own.setdefault(_("Email"), _("No address"))
    if differing := [label for label in own if theirs.get(label, own[label]) != own[label]]:
        versions = (", ".join(f"{label.rstrip('?:')}: {one[label]}" for label in differing) for one in (own, theirs))
        asked = _("The two entries of %(name)s differ. Which is right? Letters go to its address.")
        raise Question(asked % {"name": first.name}, dict(zip((FIRST, LATER), versions, strict=True)))


def is_from_one_sender(first: SignUp, later: SignUp) -> bool:
    return later.email.lower() in ("", first.email.lower())


def fold(later: SignUp, first: SignUp, *, right: SignUp) -> None:
    """The first keeps its turn, fee and choices, and takes the later one's payments.

    The phone, rating and answers of the one that is `right` stand. Any that someone else sent are private to
    them, so they stay on the folded entry, where only directors see them.
    """
    own, other = SignUp.objects.filter(pk=first.pk), first if right is later else later
    details: dict[str, Any] = {"answers": right.answers, "phone": right.phone, "rating": right.rating}
    left: dict[str, Any] = {"answers": other.answers, "phone": other.phone, "email": other.email}
    if is_from_one_sender(first, later):
        details = {"answers": other.answers | right.answers, "phone": right.phone or other.phone}
        details["rating"] = right.rating or other.rating
        left = {"answers": {}, "phone": ""}
    own.update(**details)
    if later.player_id and not first.player_id:  # The later one came through the member's own link.
        own.update(player=later.player_id)
    later.payments.update(sign_up=first)
    pass_to_players(own)
    # It is not told that it has lost a place, since its person has one still.
    left |= {"rating": other.rating, "player": None, "group": None, "follows_member": False, "folded_into": first}
    SignUp.objects.filter(pk=later.pk).update(state=SignUp.State.FOLDED, told=SignUp.State.WITHDRAWN, **left)


def require_same_sender(sign_up: SignUp, entrant: Entrant) -> None:
    """Folding ends an entry, so accepting does it only for a plain repeat. Any other may be a second person's."""
    if (first := entrant.sign_ups.first()) is None or (sign_up.player_id and first.is_members_own):
        return
    is_same_name = name_key(first.name) == name_key(sign_up.name)
    if not (is_same_name and is_from_one_sender(first, sign_up)):
        detail = _(
            "Nothing was accepted: %(name)s is playing already, through an entry with another name or address. If both "
            "are one person's, press Make them one entry. If the first was someone else's, use Not this person on it."
        )
        raise Conflict("entered_twice", detail % {"name": entrant})


def fold_into_entrant(sign_up: SignUp, entrant: Entrant) -> None:
    """If a director entered them, it becomes their entry. They keep their fee, unless it chose a special one."""
    if first := entrant.sign_ups.first():
        fold(sign_up, first, right=sign_up)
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
        if first.follows_member and not later.follows_member:
            member_made_from(first, first.player_id).update(email=later.email, phone=later.phone)
        own.update(email=later.email, follows_member=later.follows_member)
    SignUp.objects.filter(pk=later.pk).update(leads_on=True)


def rate_if_unrated(actor: User, entrant: Entrant, rating: int) -> bool:
    """As if the first entry had given it. Return whether they were unrated."""
    if was_unrated := Entrant.objects.filter(pk=entrant.pk, seed_rating=None, number=None).update(seed_rating=rating):
        club, pool = entrant.division.tournament.club, entrant.division.rating_pool
        seed_newcomers(actor=actor, club=club, ratings={entrant.player_id: rating}, pool=pool)
    return bool(was_unrated)


def ties_of(entry: SignUp) -> dict[str, Any]:
    return {
        "ties": {name: getattr(entry, name) for name in TIES},
        "payments": list(entry.payments.values_list("pk", flat=True)),
    }


def fold_sign_up(*, actor: User, tournament: Tournament, later: int, first: int, answer: str = "") -> None:
    """Where their details differ, `answer` says which are right: FIRST or LATER."""
    with changing(actor, tournament, needs=None, even_finished=True) as tournament:
        found = tournament.sign_ups.select_related("entrant").in_bulk([first, later])
        if later in found and found[later].state == SignUp.State.FOLDED:
            return
        if len(found) < 2 or found[later].state not in SignUp.UNANSWERED or state_of(found[first]) == "withdrawn":
            raise Conflict("stale_page", _("Not saved: one of these entries has changed since the page was opened."))
        one, other = found[first], found[later]
        if one.player_id and other.player_id not in (None, one.player_id):
            raise Conflict("different_people", _("These entries are of two members. Merge the members first."))
        is_plain = is_from_one_sender(one, other)
        if answer not in (FIRST, LATER):
            ask_which_is_right(one, other)
        before: dict[str, Any] = {FIRST: ties_of(one), LATER: ties_of(other), "is_plain": is_plain, "right": answer}
        if other.player_id and (is_plain or answer == LATER):
            SignUp.objects.filter(pk=later).update(leads_on=True)
            SignUp.objects.filter(pk=first).update(is_members_own=True)
        if answer == LATER and not is_plain:
            take_later_address(one, other)
        if one.state == SignUp.State.WAITING and other.state == SignUp.State.PLACED:
            SignUp.objects.filter(pk=first).update(state=SignUp.State.PLACED)
        fold(other, one, right=other if answer == LATER else one)
        if one.entrant and other.rating and (is_plain or answer == LATER):
            before["rating"] = other.rating if rate_if_unrated(actor, one.entrant, other.rating) else None
        if not is_plain:
            tell_of_folding(tournament, one if answer == LATER else other)
        log(actor, tournament, MADE_ONE, before=before)
