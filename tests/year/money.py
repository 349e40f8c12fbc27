"""The simulation's own sums of what each entry costs and has paid."""

from collections import Counter
from typing import NamedTuple


class Balance(NamedTuple):
    event: object
    payer: object
    fee: object  # None for someone who owes whatever the event's fee is.
    paid: object


def signed(line):
    return -line.amount if line.is_refund else line.amount


def totals_in(facts):
    """By event and payer."""
    totals = Counter()
    for line in facts.payments.values():
        totals[line.event, line.player or line.sign_up] += signed(line)
    return totals


def balances_in(facts):
    """By a key that lasts through an entry's being accepted or removed."""
    totals = totals_in(facts)
    rows = {("entrant", pk): row for pk, row in facts.entrants.items()}
    rows |= {("sign-up", pk): facts.entrants.get(row.entrant, row) for pk, row in facts.sign_ups.items()}
    payers = {key: (row.event, row.player or key[1]) for key, row in rows.items()}
    return {key: Balance(*payers[key], row.fee_due, totals[payers[key]]) for key, row in rows.items()}


def fee_of(balance, facts):
    return facts.events[balance.event].entry_fee if balance.fee is None else balance.fee


def follow_lines(effect, before, after):
    """A line stays for as long as its event does, and none is added unless the step says so."""
    for pk, old in before.payments.items():
        if old.event in after.events and not effect.is_wholesale:
            assert pk in after.payments, f"The payment {old} is lost"
            assert signed(after.payments[pk]) == signed(old), f"The payment {old} has changed"
    new = [line for pk, line in after.payments.items() if pk not in before.payments]
    assert not new or effect.pays or effect.is_wholesale, f"Nobody paid {new}"
    assert all(total >= 0 for total in totals_in(after).values()), "More was given back than was paid"


def is_as_wished(wish, old, new, fee):
    """`wish` is True for paying in full, False for taking that back, or a sum that is paid or given back."""
    if wish is False:
        return new.paid == old.paid if old.paid < fee else new.paid < fee or not new.paid
    return new.paid == (max(old.paid, fee) if wish is True else old.paid + wish)


def follow_money(effect, before, after):
    follow_lines(effect, before, after)
    was, now = balances_in(before), balances_in(after)
    wishes = {was[key][:2] if key in was else key: (wish, was.get(key)) for key, wish in effect.pays.items()}
    for key in was.keys() & now.keys() if not effect.may_refund else ():
        old, new = was[key], now[key]
        wish, payer = wishes.get(old[:2], (0, None))
        assert is_as_wished(wish, old, new, fee_of(payer or old, before)), f"{key} paid {old.paid}, now {new.paid}"
        assert old.fee in (None, new.fee) or effect.reprices == old[:2], f"The fee of {key} is now {new.fee}"
    for pk, old in before.attendance.items():
        assert (
            effect.may_refund or getattr(after.attendance.get(pk), "fee_paid", None) == old.fee_paid or not old.fee_paid
        )
