"""Entries, the waiting list, fees and check-in."""

from decimal import Decimal

from tests.year.deeds import ADDRESSES, NAMES, Deed, NothingToDo, action
from tests.year.money import balances_in
from tournaments.entries.services import accepting, answering, entering, folding, own_entries, payments
from tournaments.entries.services.form_parts import add_fee
from tournaments.entries.services.removing import remove_player
from tournaments.models import SignUp
from tournaments.repairs.identity import reassign_entrant
from tournaments.setup.services.check_in import add_walk_ins, change_entry, check_in, leave_out_absent, split_by_rating
from tournaments.setup.services.settings import change_settings
from web.questions import YES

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
    return Deed(own_entries.withdraw_sign_up, sign_up=entry_in(turn, coming(turn)))


@action(8)
def accept_an_entry(turn):
    event = coming(turn) if turn.flip(0.8) else turn.event()
    entry = entry_in(turn, event, "placed", *(["waiting"] if turn.flip(0.2) else []))
    namesakes = list(turn.members(event.club).filter(full_name=entry.name))
    acceptance = accepting.Acceptance(
        entry.pk, turn.pick([*namesakes, *namesakes, None]), turn.pick([turn.division(event), None])
    )
    deed = Deed(accepting.accept_sign_ups, **turn.by(event), acceptances=[acceptance])
    is_member = bool(entry.player or acceptance.member)  # They may have a place, a fee and payments already.
    return deed.expecting(overfills=event.pk if entry.state == "waiting" else None, may_refund=is_member)


@action(3)
def enter_a_family(turn):
    people = [{"name": name} for name in turn.some(NAMES, 2, 3)]
    return Deed(entering.sign_up_group, tournament=taking_entries(turn), people=people, email=turn.pick(ADDRESSES))


@action(0.7)
def manage_a_family(turn):
    group = turn.pick(coming(turn).entry_groups.order_by("pk"))
    if turn.flip():
        return Deed(own_entries.change_groups_address, group=group, email=turn.pick(ADDRESSES))
    return Deed(entering.add_to_group, group=group, name=turn.pick(NAMES))


@action(2)
def fold_a_second_entry(turn):
    event = coming(turn)
    entries = list(event.sign_ups.exclude(state__in=SignUp.GONE))
    first, later = turn.pick(
        (one, other) for one in entries for other in entries if one.name == other.name and one.pk < other.pk
    )
    answer = turn.pick([folding.FIRST, folding.LATER])
    deed = Deed(folding.fold_sign_up, **turn.by(event), later=later.pk, first=first.pk, answer=answer)
    return deed.expecting(may_refund=True)


@action(2)
def change_the_rules_of_entry(turn):
    rules = {"accepts": ["", "members", "all"], "most_waiting": [None, 0, 2], "entry_fee": [0, 10, 15]}
    name = turn.pick(rules)
    return Deed(change_settings, **turn.by(coming(turn)), **{name: turn.pick(rules[name])})


@action(2, at_the_venue=True)
def keep_the_accounts(turn):
    event = turn.event(is_finished=None)
    balance = turn.pick(one for one in balances_in(turn.facts).values() if one.event == event.pk)
    whose, amount = {**turn.by(event), "payers": [str(balance.payer)]}, Decimal(turn.pick(["2.50", "4", "10"]))
    if turn.flip(0.25):
        return Deed(payments.set_fees, **whose, amount=amount).expecting(reprices=balance[:2])
    is_refund = turn.flip(0.4)
    deed = Deed(payments.note_money, **whose, amount=amount, is_refund=is_refund)
    return deed.expecting(pays={balance[:2]: -amount if is_refund else amount})


@action(1.5, at_the_venue=True)
def put_the_right_person_in(turn):
    event = turn.event(is_finished=None)
    who = {"member": turn.member(event.club)} if turn.flip(0.8) else {"name": turn.pick(NAMES)}
    who["with_entry"] = turn.flip()
    return Deed(reassign_entrant, **turn.by(event), entrant=turn.entrant(event), **who).expecting(may_refund=True)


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
    entry = entry_in(turn, event, *SignUp.UNANSWERED, *SignUp.ONCE_ACCEPTED, "withdrawn")
    deed = Deed(payments.mark_paid, **turn.by(event), sign_ups=[entry.pk], is_paid=is_paid)
    return deed.expecting(pays={("sign-up", entry.pk): is_paid})


@action(0.7)
def add_a_lower_fee(turn):
    return Deed(add_fee, **turn.by(coming(turn)), **STUDENT)


@action(1.5, at_the_venue=True)
def check_someone_in(turn):
    event, is_paid = turn.event(), turn.flip(0.8)
    entrant = turn.entrant(event)
    deed = Deed(check_in, actor=turn.director_of(event), entrant=entrant, here=turn.pick([True, None]), paid=is_paid)
    return deed.expecting(pays={("entrant", entrant.pk): is_paid})


@action(2.5, at_the_venue=True)
def remove_an_entrant(turn):
    event = coming(turn)
    return Deed(remove_player, actor=turn.director_of(event), entrant=turn.entrant(event), answer=YES)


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
