"""An event's accounts: everyone who owes it a fee, or has paid it anything."""

from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from clubs.models import Player
from tournaments.fees import NOTHING, Accounts, FeeAccount, Payer, payer_of
from tournaments.models import Entrant, SignUp, Tournament
from tournaments.rounds.queries.sheets import by_surname


class LedgerRow(NamedTuple):
    name: str
    state: SignUp.State  # Placed, waiting or withdrawn.
    account: FeeAccount
    holder: Entrant | SignUp | None = None  # None for someone who is no longer entered, and so owes nothing.

    @property
    def key(self) -> str:
        """What a page or a program names the row by."""
        return str(self.account.payer or "erased")

    @property
    def address(self) -> str:
        """It tells apart two entries of one name that are not accepted yet."""
        return self.holder.email if isinstance(self.holder, SignUp) else ""

    @property
    def owed(self) -> Decimal:
        """Someone who waits may pay, but need not."""
        return self.account.to_pay if self.state == SignUp.State.PLACED else NOTHING


def names_of_those_gone(tournament: Tournament) -> dict[Payer, str]:
    players = Player.objects.filter(payments__tournament=tournament).distinct()
    entries = tournament.sign_ups.filter(payments__isnull=False).values_list("pk", "name")
    named: dict[Payer, str] = {player.pk: player.full_name_for(club=tournament.club) for player in players}
    return {**named, **dict(entries), None: _("Entries that were deleted")}


def ledger_of(tournament: Tournament) -> list[LedgerRow]:
    """The players by surname, then the entries that are not accepted yet, then whoever has gone."""
    accounts, rows = Accounts(tournament), dict[Payer, LedgerRow]()
    for entrant in by_surname(tournament):
        state = SignUp.State.WITHDRAWN if entrant.is_withdrawn else SignUp.State.PLACED
        rows[payer_of(entrant)] = LedgerRow(entrant.full_name, state, accounts.of(entrant), entrant)
    for entry in tournament.sign_ups.filter(state__in=SignUp.UNANSWERED):
        rows.setdefault(payer_of(entry), LedgerRow(entry.name, SignUp.State(entry.state), accounts.of(entry), entry))
    gone = [payer for payer in accounts.lines if payer not in rows]
    names = names_of_those_gone(tournament) if gone else {}
    for payer in gone:
        rows[payer] = LedgerRow(names[payer], SignUp.State.WITHDRAWN, FeeAccount(payer, NOTHING, accounts.lines[payer]))
    return list(rows.values())
