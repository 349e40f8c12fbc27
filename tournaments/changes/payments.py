"""Adding lines to an event's accounts. For services that have its door open."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from tournaments.fees import NOTHING, FeeAccount
from tournaments.models import Entrant, Payment, SignUp, Tournament
from web.refusals import Conflict


def line_for(tournament: Tournament, account: FeeAccount, amount: Decimal, *, is_refund: bool) -> Payment:
    whose = "player_id" if isinstance(account.payer, UUID) else "sign_up_id"
    return Payment(tournament=tournament, amount=amount, is_refund=is_refund, **{whose: account.payer})


def add_lines(tournament: Tournament, lines: Sequence[Payment]) -> None:
    """Whoever pays keeps the fee that they paid towards, if the event's changes."""
    Payment.objects.bulk_create(lines)
    payers = [line.player_id for line in lines if line.player_id]
    unpriced = Entrant.objects.filter(division__tournament=tournament, player__in=payers, fee_due=None)
    unpriced.update(fee_due=tournament.entry_fee)


def last_paid(account: FeeAccount) -> Decimal:
    """What made the fee paid. An earlier part payment is no part of a tick that was a slip."""
    taken = NOTHING
    for line in reversed(account.lines):
        taken += NOTHING if line.is_refund else line.amount
        if account.paid - taken < account.fee:
            break
    return min(taken, account.paid)


def tick_paid(tournament: Tournament, accounts: Iterable[FeeAccount], *, is_paid: bool) -> int:
    """Take the rest of each fee, or take that back. Return how many accounts changed."""
    once_each = {account.payer: account for account in accounts}.values()
    if not is_paid and any(account.to_return for account in once_each):
        detail = _("Not saved: more than the fee has been paid. Note under Fees how much you have given back.")
        raise Conflict("overpaid", detail)
    lines = [
        line_for(tournament, account, account.to_pay if is_paid else last_paid(account), is_refund=not is_paid)
        for account in once_each
        if account.has_paid != is_paid
    ]
    add_lines(tournament, lines)
    return len(lines)


def pass_to_players(sign_ups: QuerySet[SignUp]) -> None:
    """These entries are now known to be players', and so are their payments."""
    theirs = SignUp.objects.filter(pk=OuterRef("sign_up")).order_by().values("player")
    Payment.objects.filter(sign_up__in=sign_ups.exclude(player=None)).update(player=Subquery(theirs), sign_up=None)


def part_from_ended_entries(tournament: Tournament, addresses: Mapping[UUID, str]) -> None:
    """For members who enter, each from their address, after an entry from another was taken for theirs and has ended.

    That one may be a stranger's, so it becomes nobody's again, and takes its payments along.
    """
    earlier = list(tournament.sign_ups.filter(player__in=addresses).exclude(state__in=SignUp.UNANSWERED))
    counts = Counter(entry.player_id for entry in earlier)  # With several entries, it is not known which one paid.
    for entry in earlier:
        is_another_address = entry.player_id and entry.email.lower() != addresses[entry.player_id].lower()
        is_in_doubt = is_another_address and not entry.is_members_own and counts[entry.player_id] == 1
        if is_in_doubt and entry.state in SignUp.GONE:
            tournament.payments.filter(player=entry.player_id).update(player=None, sign_up=entry)
            SignUp.objects.filter(pk=entry.pk).update(player=None, state=SignUp.State.WITHDRAWN, follows_member=False)
