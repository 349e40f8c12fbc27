"""Noting what people have paid and been given back. Tilehall takes no money."""

from collections.abc import Collection, Mapping
from decimal import Decimal
from uuid import UUID

from django.utils.translation import gettext as _

from clubs.models import Player, User
from tournaments.changes.door import changing, log
from tournaments.changes.payments import add_lines, line_for, payers_in_the_log, tick_paid
from tournaments.entries.queries.ledger import LedgerRow, ledger_of
from tournaments.entries.queries.recipients import money
from tournaments.entries.queries.statuses import statuses_of
from tournaments.models import Entrant, SignUp, Tournament
from web.refusals import BadInput, Conflict


def mark_paid(*, actor: User, tournament: Tournament, sign_ups: Collection[int], is_paid: bool) -> int:
    """Each at its own fee. Return how many changed."""
    with changing(actor, tournament, needs=None, even_finished=True) as tournament:
        chosen = (status for status in statuses_of(tournament) if status.sign_up.pk in sign_ups)
        accounts = [status.account for status in chosen if status.sign_up.state != SignUp.State.FOLDED]
        owed: dict[object, Decimal] = {account.payer: account.to_pay for account in accounts if not account.has_paid}
        count = tick_paid(tournament, accounts, is_paid=is_paid)
        if is_paid:
            log_each(actor, tournament, "fee.paid", owed)
        elif count:
            log(actor, tournament, "sign_ups.paid")
        return count


def rows_for(tournament: Tournament, payers: Collection[str]) -> list[LedgerRow]:
    if not payers:
        raise BadInput("nobody_ticked", _("Tick someone first."))
    rows = [row for row in ledger_of(tournament) if row.key in payers]
    if len(rows) < len(set(payers)):
        raise Conflict("stale_page", _("Not saved: one of these entries has changed since the page was opened."))
    return rows


def log_each(actor: User, tournament: Tournament, action: str, amounts: dict[object, Decimal]) -> None:
    """The log names no entry that is not accepted, as anyone can type anything."""
    players = Player.objects.in_bulk([payer for payer in amounts if isinstance(payer, UUID)])
    for player, payer in payers_in_the_log(tournament, players.values()).items():
        amount = amounts[player.pk]
        log(actor, tournament, action, about=payer | {"amount": str(money(amount)), "sum": str(amount)})
    if len(players) < len(amounts):
        log(actor, tournament, "sign_ups.paid")


def note_money(
    *,
    actor: User,
    tournament: Tournament,
    payers: Collection[str],
    amount: Decimal | None = None,
    is_refund: bool = False,
    seen: Mapping[str, int | None] | None = None,
) -> int:
    """A line for each. With no amount it is what each has still to pay, or has paid too much. Return how many.

    `seen` has the number of lines that the page showed for each, so that a stale page notes no amount twice.
    """
    with changing(actor, tournament, needs=None, even_finished=True) as tournament:
        lines, amounts = [], dict[object, Decimal]()
        for row in rows_for(tournament, payers):
            balance = row.account.to_return if is_refund else row.account.to_pay
            if not (its := balance if amount is None else amount):
                continue
            if amount and seen and seen.get(row.key) not in (None, len(row.account.lines)):
                detail = _("Not saved: something has been noted for %(name)s since the page was opened. Look again.")
                raise Conflict("stale_page", detail % {"name": row.name})
            if is_refund and its > row.account.paid:
                detail = _("Not saved: %(name)s has paid %(paid)s, so no more than that can be given back.")
                raise BadInput("refund_too_large", detail % {"name": row.name, "paid": money(row.account.paid)})
            lines.append(line_for(tournament, row.account, its, is_refund=is_refund))
            amounts[row.account.payer] = its
        add_lines(tournament, lines)
        log_each(actor, tournament, "fee.returned" if is_refund else "fee.paid", amounts)
        return len(lines)


def set_fees(*, actor: User, tournament: Tournament, payers: Collection[str], amount: Decimal | None) -> int:
    """For a discount, or a fee that was mistyped when they entered. Return how many changed."""
    with changing(actor, tournament, needs=None, even_finished=True) as tournament:
        if amount is None:
            raise BadInput("amount_missing", _("Type the new fee."), field="amount")
        rows = [row for row in rows_for(tournament, payers) if row.holder and row.holder.fee_due != amount]
        for model in (Entrant, SignUp):
            theirs = [row.holder.pk for row in rows if isinstance(row.holder, model)]
            model.objects.filter(pk__in=theirs).update(fee_due=amount)
        log_each(actor, tournament, "fee.set", {row.account.payer: amount for row in rows})
        return len(rows)
