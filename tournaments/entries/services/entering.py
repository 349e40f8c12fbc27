"""Entering an event with no account: alone, as a group, or through a member's own link."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from clubs.doors import checked_already
from clubs.links import Signer
from clubs.models import Membership
from clubs.services.member_links import require_link_stands
from ratings.queries.current import current_ratings
from text.names import name_key
from tournaments.changes.door import changing
from tournaments.changes.payments import part_from_ended_entries
from tournaments.entries.queries.flyer import fees_on_offer, room_to_enter
from tournaments.entries.queries.statuses import state_of
from tournaments.entries.services.checking import checked_choices
from tournaments.entries.services.waiting_list import fill_places
from tournaments.links import group_by_key, sign_up_key
from tournaments.models import EntryGroup, SignUp, Tournament
from tournaments.places import is_list_held, playing
from tournaments.setup.services.entrants import MOST_ENTRANTS
from web.refusals import BadInput, Conflict, TooMany

# Of the entries that no director has accepted. Withdrawn ones count, so that entering again and again gains nothing.
MOST_FROM_A_SOURCE = MOST_FOR_AN_ADDRESS = 30  # A teacher enters a whole class.
Person = Mapping[str, Any]  # Fields of `SignUp`, as they were typed or chosen.


def by_entrant(tournament: Tournament) -> AbstractContextManager[Tournament]:
    """The door for someone with no account. Each service says itself, in an entrant's words, why it is too late."""
    return changing(None, tournament, by=checked_already, needs=None, even_finished=True, even_away=True)


def require_room(tournament: Tournament, count: int) -> None:
    unaccepted = tournament.sign_ups.exclude(state__in=SignUp.ONCE_ACCEPTED)
    if not tournament.is_open_to_sign_up or unaccepted.count() + count > MOST_ENTRANTS:
        raise Conflict("sign_up_closed", _("Sign-up is closed."))
    if (room := room_to_enter(tournament)) == 0:
        raise Conflict("event_full", _("The event is full, and its waiting list takes nobody more."))
    if room is not None and room < count:
        detail = _("Nobody was entered, because the event and its waiting list have room for only %(room)d more.")
        raise Conflict("event_full", detail % {"room": room})


def require_within_limits(tournament: Tournament, source: str, email: str, count: int = 1) -> None:
    unaccepted = tournament.sign_ups.exclude(state__in=SignUp.ONCE_ACCEPTED)
    from_source = unaccepted.filter(source=source).count() + count if source else 0
    for_address = unaccepted.filter(email__iexact=email).count() + count if email else 0
    if from_source > MOST_FROM_A_SOURCE or for_address > MOST_FOR_AN_ADDRESS:
        raise TooMany("too_many_entries", _("Too many entries have come from you. Send the rest to the organiser."))


def entered_already(name: str) -> Conflict:
    """The first entry's link is never given out again here, or typing a name and an address would take it over."""
    detail = _("%(name)s is entered already. Use the link of that entry, or ask the organiser for it.")
    return Conflict("entered_already", detail % {"name": name})


def require_first_entries(tournament: Tournament, names: Sequence[str], email: str) -> None:
    earlier = tournament.sign_ups.filter(email__iexact=email).select_related("entrant")
    entered = {name_key(one.name) for one in earlier if state_of(one) != SignUp.State.WITHDRAWN}
    for name in names:
        if name_key(name) in entered:
            raise entered_already(name)


def store(tournament: Tournament, people: Sequence[Person], **known: Any) -> list[SignUp]:
    """All or none, in their order. The door writes their letter as it closes."""
    first_fee = next((fee.name for fee in fees_on_offer(tournament)), "")
    is_held, made = is_list_held(tournament), []
    for person in people:
        try:
            values = checked_choices(
                tournament, {"answers": {}, "fee_tier": first_fee, **person}, person.get("rating"), {}
            )
        except BadInput as refusal:
            raise (BadInput(refusal.code, f"{person['name']}: {refusal.detail}") if people[1:] else refusal) from None
        made.append(
            tournament.sign_ups.create(state=SignUp.State.WAITING, language=get_language() or "", **values, **known)
        )
    if not is_held:
        fill_places(tournament)
    for one in made:
        one.refresh_from_db(fields=["state"])
    return made


def store_strangers(
    tournament: Tournament, people: Sequence[Person], email: str, network: str | None, **known: Any
) -> list[SignUp]:
    """`network` is where they came from. With None a director typed them in, and no limit on strangers applies."""
    require_room(tournament, len(people))
    source = "" if network is None else Signer().sign(f"source:{tournament.pk}:{network}", 0)
    if source:
        require_within_limits(tournament, source, email, len(people))
    require_first_entries(tournament, [person["name"] for person in people], email)
    return store(tournament, [{**person, "email": email} for person in people], source=source, **known)


def sign_up(*, tournament: Tournament, name: str, email: str = "", network: str | None = "", **choices: Any) -> SignUp:
    """A visitor's entry. `choices` are other fields of `SignUp`."""
    with by_entrant(tournament) as tournament:
        return store_strangers(tournament, [{"name": name, **choices}], email, network)[0]


def sign_up_group(
    *, tournament: Tournament, people: Sequence[Person], email: str = "", phone: str = "", network: str | None = ""
) -> EntryGroup:
    """Each takes their own turn, so the first may get the last place and the others wait."""
    if not people:
        raise BadInput("name_missing", _("A name is needed."))
    keys = [name_key(person["name"]) for person in people]
    if twice := next((person["name"] for person, key in zip(people, keys, strict=True) if keys.count(key) > 1), ""):
        detail = _("%(name)s is on the form twice. If they are two people, add something to one name.")
        raise BadInput("entered_twice", detail % {"name": twice})
    with by_entrant(tournament) as tournament:
        group = tournament.entry_groups.create(email=email)
        store_strangers(tournament, [{"phone": phone, **person} for person in people], email, network, group=group)
        return group


def add_to_group(*, group: EntryGroup, network: str | None = "", **person: Any) -> SignUp:
    with by_entrant(group.tournament) as tournament:
        group = group_by_key(sign_up_key(group))
        phone = group.sign_ups.exclude(phone="").values_list("phone", flat=True).first() or ""
        return store_strangers(tournament, [{"phone": phone, **person}], group.email, network, group=group)[0]


def sign_up_member(*, tournament: Tournament, member: Membership, **choices: Any) -> SignUp:
    """Through their own link, so the entry is known to be theirs and they type nothing that the club has."""
    with by_entrant(tournament) as tournament:
        require_room(tournament, 1)
        member = require_link_stands(member)
        player, own = member.player, tournament.sign_ups.filter(player=member.player)
        if own.filter(state__in=SignUp.UNANSWERED).exists() or playing(tournament).filter(player=player).exists():
            raise entered_already(player.full_name)
        if member.email:
            require_first_entries(tournament, [player.full_name], member.email)
        part_from_ended_entries(tournament, {player.pk: member.email})
        own.filter(group=None).delete()  # They are all withdrawn, and any payment is the player's.
        rating = current_ratings(member.club, [player.pk], tournament.pool, tournament.seed_list).get(player.pk)
        given = {**choices, "name": player.full_name, "email": member.email, "phone": member.phone, "rating": rating}
        return store(tournament, [given], player=player, follows_member=True, is_members_own=True)[0]
