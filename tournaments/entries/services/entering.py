"""What an entrant does, with no account: entering, and changing or withdrawing the entry through its link."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from django.db.models import Q
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from clubs.doors import checked_already
from clubs.mail.kept import readdress
from clubs.models import Letter, Membership
from clubs.services.member_links import require_link_stands
from ratings.queries.current import current_ratings
from text.names import name_key
from tournaments.changes.door import changing, log
from tournaments.changes.sign_ups import delete_entrants
from tournaments.entries import letters
from tournaments.entries.queries.flyer import fees_on_offer
from tournaments.entries.queries.statuses import EntryStatus, status_of
from tournaments.entries.services.checking import checked_choices
from tournaments.entries.services.waiting_list import fill_places, source_of
from tournaments.links import sign_up_by_key, sign_up_key
from tournaments.models import Entrant, SignUp, Tournament
from tournaments.models.sign_ups import HELD_BY_THE_ENTRANT
from tournaments.places import is_list_held, playing
from tournaments.setup.services.entrants import MOST_ENTRANTS
from web.refusals import Conflict, TooMany

# Of the entries that no director has accepted. Withdrawn ones count, so that entering again and again gains nothing.
MOST_FROM_A_SOURCE = MOST_FOR_AN_ADDRESS = 30  # A teacher enters a whole class.
ENTRANTS_OWN = ("division", "team", "category", "fee_due")


def by_entrant(tournament: Tournament) -> AbstractContextManager[Tournament]:
    """The door for someone with no account. Each service says itself, in an entrant's words, why it is too late."""
    return changing(None, tournament, by=checked_already, needs=None, even_finished=True)


def require_open(tournament: Tournament) -> None:
    unaccepted = tournament.sign_ups.exclude(state__in=SignUp.ONCE_ACCEPTED)
    if not tournament.is_open_to_sign_up or unaccepted.count() >= MOST_ENTRANTS:
        raise Conflict("sign_up_closed", _("Sign-up is closed."))


def require_within_limits(tournament: Tournament, source: str, email: str) -> None:
    unaccepted = tournament.sign_ups.exclude(state__in=SignUp.ONCE_ACCEPTED)
    from_source = unaccepted.filter(source=source).count() if source else 0
    for_address = unaccepted.filter(email__iexact=email).count() if email else 0
    if from_source >= MOST_FROM_A_SOURCE or for_address >= MOST_FOR_AN_ADDRESS:
        raise TooMany("too_many_entries", _("Too many entries have come from you. Send the rest to the organiser."))


def entered_already() -> Conflict:
    """The first entry's link is never given out again here, or typing a name and an address would take it over."""
    return Conflict("entered_already", _("This entry was made already. Use its link, or ask the organiser for that."))


def store(tournament: Tournament, given: dict[str, Any], **known: Any) -> SignUp:
    first_fee = next((fee.name for fee in fees_on_offer(tournament)), "")
    values = checked_choices(tournament, {"answers": {}, "fee_tier": first_fee, **given}, given.get("rating"), {})
    is_held = is_list_held(tournament)
    sign_up = tournament.sign_ups.create(state=SignUp.State.WAITING, language=get_language() or "", **values, **known)
    if not is_held:
        fill_places(tournament, arriving=sign_up)
    sign_up.refresh_from_db(fields=["state"])
    letters.confirm(sign_up)
    return sign_up


def sign_up(*, tournament: Tournament, name: str, email: str = "", network: str | None = "", **choices: Any) -> SignUp:
    """A visitor's entry. `network` is where it came from, and `choices` are other fields of `SignUp`.

    With None for a network, a director typed it in, and no limit on strangers applies.
    """
    with by_entrant(tournament) as tournament:
        require_open(tournament)
        source = "" if network is None else source_of(tournament, network)
        if source:
            require_within_limits(tournament, source, email)
        for earlier in tournament.sign_ups.filter(email__iexact=email):
            if name_key(earlier.name) == name_key(name) and status_of(earlier).state != SignUp.State.WITHDRAWN:
                raise entered_already()
        return store(tournament, {"name": name, "email": email, **choices}, source=source)


def sign_up_member(*, tournament: Tournament, member: Membership, **choices: Any) -> SignUp:
    """Through their own link, so the entry is known to be theirs and they type nothing that the club has."""
    with by_entrant(tournament) as tournament:
        require_open(tournament)
        member = require_link_stands(member)
        player, own = member.player, tournament.sign_ups.filter(player=member.player)
        is_pending = own.filter(Q(state=SignUp.State.PLACED) | Q(state=SignUp.State.WAITING)).exists()
        if is_pending or playing(tournament).filter(player=player).exists():
            raise entered_already()
        own.filter(fee_paid=None, entrant__fee_paid=None).delete()  # They are all withdrawn.
        rating = current_ratings(member.club, [player.pk], tournament.pool, tournament.seed_list).get(player.pk)
        given = {**choices, "name": player.full_name, "email": member.email, "phone": member.phone, "rating": rating}
        return store(tournament, given, player=player)


@contextmanager
def changing_entry(sign_up: SignUp) -> Iterator[EntryStatus]:
    """Give the entry as it is now, provided that its link still stands."""
    with by_entrant(sign_up.tournament) as tournament:
        sign_up = sign_up_by_key(sign_up_key(sign_up))
        sign_up.tournament = tournament
        yield status_of(sign_up)


def require_not_begun(tournament: Tournament) -> None:
    if tournament.has_begun():
        raise Conflict("begun", _("Play has begun, so only a director can change an entry."))


def change_sign_up(*, sign_up: SignUp, **changes: Any) -> None:
    """Give only what changed. It keeps its place, and never touches what the club holds about a member."""
    with changing_entry(sign_up) as status:
        sign_up, entrant, tournament = status.sign_up, status.entrant, status.sign_up.tournament
        require_not_begun(tournament)
        if status.state == SignUp.State.WITHDRAWN:
            raise Conflict("withdrawn", _("This entry has been withdrawn."))
        changes = {
            name: value
            for name, value in changes.items()
            if getattr(status.holder if name in ENTRANTS_OWN else sign_up, name) != value
        }
        if ("fee_tier" in changes and status.has_paid) or (sign_up.player_id and changes.keys() & {"name", "rating"}):
            raise Conflict("settled", _("The organiser has settled that part of the entry. Ask them to change it."))
        if "email" in changes:
            require_within_limits(tournament, "", changes["email"])
        rating = entrant.seed_rating if entrant else changes.get("rating", sign_up.rating)
        values = checked_choices(tournament, changes, rating, sign_up.answers)
        kept = {name: value for name, value in values.items() if not (entrant and name in HELD_BY_THE_ENTRANT)}
        SignUp.objects.filter(pk=sign_up.pk).update(**kept)
        if "email" in changes:
            readdress(tournament.club, [Letter.reader_for(sign_up)], changes["email"])
        if entrant and (own := {name: values[name] for name in ENTRANTS_OWN if name in values}):
            own["division"] = own.get("division") or entrant.division
            Entrant.objects.filter(pk=entrant.pk).update(**own)
            log(None, tournament, "sign_up.changed", about={"player": entrant.player_id, "name": str(entrant)})


def withdraw_sign_up(*, sign_up: SignUp) -> None:
    """Its answers go. The director still sees who it was, and any payment that is to be returned."""
    with changing_entry(sign_up) as status:
        entrant, tournament = status.entrant, status.sign_up.tournament
        if status.state == SignUp.State.WITHDRAWN:
            return
        if entrant:
            require_not_begun(tournament)
            log(None, tournament, "sign_up.withdrawn", about={"player": entrant.player_id, "name": str(entrant)})
            delete_entrants(Entrant.objects.filter(pk=entrant.pk))
        SignUp.objects.filter(pk=sign_up.pk).update(state=SignUp.State.WITHDRAWN, answers={}, phone="")
