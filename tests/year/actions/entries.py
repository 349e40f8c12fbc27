"""Entries, the waiting list, fees and check-in."""

from decimal import Decimal

from tests.year.deeds import ADDRESSES, NAMES, Deed, NothingToDo, action
from tournaments.entries.services import answering, entering
from tournaments.entries.services.form_parts import add_fee
from tournaments.models import SignUp
from tournaments.setup.services.check_in import add_walk_ins, change_entry, check_in, leave_out_absent, split_by_rating
from tournaments.setup.services.entrants import remove_entrant

STUDENT = {"name": "Student", "amount": Decimal(4)}


def coming(turn):
    return turn.event(has_begun=False)


def taking_entries(turn):
    if not (event := coming(turn)).is_open_to_sign_up and turn.flip(0.9):
        raise NothingToDo
    return event


def entry_in(turn, event, *states):
    return turn.pick(event.sign_ups.filter(state__in=states or SignUp.State.values))


@action(14)
def enter_as_a_visitor(turn):
    event, name = taking_entries(turn), turn.pick(NAMES)
    tier = {"fee_tier": STUDENT["name"]} if event.fee_tiers and turn.flip() else {}
    return Deed(entering.sign_up, tournament=event, name=name, email=turn.pick(ADDRESSES), **tier)


@action(4)
def enter_as_a_member(turn):
    event = taking_entries(turn)
    member = event.club.memberships.get(player=turn.member(event.club))
    return Deed(entering.sign_up_member, tournament=event, member=member)


@action(1.5)
def withdraw_an_entry(turn):
    return Deed(entering.withdraw_sign_up, sign_up=entry_in(turn, coming(turn)))


@action(8)
def accept_an_entry(turn):
    event = coming(turn) if turn.flip(0.8) else turn.event()
    entry = entry_in(turn, event, "placed", *(["waiting"] if turn.flip(0.2) else []))
    namesakes = list(turn.members(event.club).filter(full_name=entry.name))
    acceptance = answering.Acceptance(entry.pk, turn.pick([*namesakes, *namesakes, None]), turn.division(event))
    deed = Deed(answering.accept_sign_ups, **turn.by(event), acceptances=[acceptance])
    return deed.expecting(overfills=event.pk if entry.state == "waiting" else None)


@action(1)
def remove_an_entry(turn):
    event = coming(turn)
    return Deed(answering.remove_sign_ups, **turn.by(event), sign_ups=[entry_in(turn, event, "placed", "waiting").pk])


@action(0.7)
def clear_an_entry(turn):
    event = turn.event()
    deed = Deed(answering.clear_sign_ups, **turn.by(event), sign_ups=[entry_in(turn, event).pk])
    return deed.expecting(may_refund=True)


@action(3)
def take_a_payment(turn):
    event, is_paid = turn.event(), turn.flip(0.85)
    entry = entry_in(turn, event)
    deed = Deed(answering.mark_paid, **turn.by(event), sign_ups=[entry.pk], is_paid=is_paid)
    return deed.expecting(pays={("sign-up", entry.pk): is_paid})


@action(0.7)
def add_a_lower_fee(turn):
    return Deed(add_fee, **turn.by(coming(turn)), **STUDENT)


@action(1.5, at_the_venue=True)
def check_someone_in(turn):
    event, is_paid = turn.event(), turn.flip(0.8)
    entrant = turn.entrant(event)
    holders = [("entrant", entrant.pk), *(("sign-up", entry.pk) for entry in entrant.sign_ups.all())]
    deed = Deed(check_in, actor=turn.director_of(event), entrant=entrant, here=turn.pick([True, None]), paid=is_paid)
    return deed.expecting(pays=dict.fromkeys(holders, is_paid))


@action(2.5, at_the_venue=True)
def remove_an_entrant(turn):
    event = coming(turn)
    return Deed(remove_entrant, actor=turn.director_of(event), entrant=turn.entrant(event))


@action(1, at_the_venue=True)
def add_a_walk_in(turn):
    event = coming(turn)
    walk_in = {"players": turn.list_of(event.club, 1, 1)[0], "division": turn.division(event)}
    return Deed(add_walk_ins, **turn.by(event), **walk_in).expecting(overfills=event.pk)


@action(0.7, at_the_venue=True)
def sort_out_the_field(turn):
    return Deed(turn.pick([leave_out_absent, split_by_rating]), **turn.by(coming(turn)))


@action(0.7, at_the_venue=True)
def move_an_entrant(turn):
    event = coming(turn)
    entry = {"division": turn.division(event), "seed_rating": turn.pick([None, 1200, 1700]), "team": ""}
    return Deed(change_entry, **turn.by(event), entrant=turn.entrant(event), **entry)
