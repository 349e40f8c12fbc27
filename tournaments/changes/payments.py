"""Adding lines to an event's accounts. For services that have its door open."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from clubs.models import Player
from tournaments.fees import NOTHING, Accounts, FeeAccount
from tournaments.models import Entrant, Payment, SignUp, Tournament
from web.questions import Question
from web.refusals import Conflict

SAME_PAYER, ANOTHER_PAYER = "same", "another"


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


def ended_entries_in_doubt(tournament: Tournament, addresses: Mapping[UUID, str]) -> list[SignUp]:
    """For members who enter, each from their address: any ended entry from another that was taken for theirs."""
    earlier = list(tournament.sign_ups.filter(player__in=addresses).exclude(state__in=SignUp.UNANSWERED))
    counts = Counter(entry.player_id for entry in earlier)  # With several entries, it is not known which one paid.
    return [
        entry
        for entry in earlier
        if entry.player_id and entry.email.lower() != addresses[entry.player_id].lower()
        if entry.state in SignUp.GONE and not entry.is_members_own and counts[entry.player_id] == 1
    ]


def ask_who_paid(tournament: Tournament, ended: Sequence[SignUp]) -> None:
    accounts = Accounts(tournament)
    if paid := [f"{entry.name} ({entry.email})" for entry in ended if accounts.of(entry).paid]:
        asked = _("An earlier entry from another address was paid for: %(entries)s. Was that the same person?")
        choices = {SAME_PAYER: _("Yes, count the payment"), ANOTHER_PAYER: _("No, it was someone else's")}
        raise Question(asked % {"entries": ", ".join(paid)}, choices)


def part_from_ended_entries(tournament: Tournament, addresses: Mapping[UUID, str], answer: str = ANOTHER_PAYER) -> None:
    """Such an entry may be a stranger's, so it becomes nobody's again, and takes its payments along."""
    ended = ended_entries_in_doubt(tournament, addresses)
    if ended and answer not in (SAME_PAYER, ANOTHER_PAYER):
        ask_who_paid(tournament, ended)
    for entry in ended if answer != SAME_PAYER else ():
        tournament.payments.filter(player=entry.player_id).update(player=None, sign_up=entry)
        SignUp.objects.filter(pk=entry.pk).update(player=None, state=SignUp.State.WITHDRAWN, follows_member=False)


def payers_in_the_log(tournament: Tournament, players: Iterable[Player]) -> dict[Player, dict[str, object]]:
    """The two sites of a lent event know a payer by name, so the log says when a name is not enough."""
    entered = Entrant.objects.filter(division__tournament=tournament).values("player")
    sharing = Counter(Player.objects.filter(pk__in=entered).values_list("name", flat=True))
    return {one: {"player": one.pk, "name": one.name, "has_namesake": sharing[one.name] > 1} for one in players}
