"""What each person owes an event, and has paid."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from uuid import UUID

from tournaments.models import Entrant, Payment, SignUp, Tournament

# A player's id, or that of an entry which is not known to be a player's. None stands for the entries that were erased.
Payer = UUID | int | None
NOTHING = Decimal(0)


@dataclass(frozen=True, slots=True)
class FeeAccount:
    payer: Payer
    fee: Decimal
    lines: Sequence[Payment]

    @property
    def paid(self) -> Decimal:
        return sum((line.signed for line in self.lines), NOTHING)

    @property
    def to_pay(self) -> Decimal:
        return max(self.fee - self.paid, NOTHING)

    @property
    def to_return(self) -> Decimal:
        return max(self.paid - self.fee, NOTHING)

    @property
    def has_paid(self) -> bool:
        """Someone who has nothing to pay has paid once they are ticked off."""
        ticks = sum(-1 if line.is_refund else 1 for line in self.lines if not line.amount)
        return not self.to_pay and (self.paid > 0 or ticks > 0)

    @property
    def fee_paid(self) -> Decimal | None:
        """As files and the API give it: None for someone who has paid nothing and is not ticked off."""
        return self.paid if self.paid or self.has_paid else None


def payer_of(holder: Entrant | SignUp) -> UUID | int:
    return holder.player_id or holder.pk


class Accounts:
    """An event's payments, read once. With `only`, just that entry's or entrant's."""

    def __init__(self, tournament: Tournament, only: Entrant | SignUp | None = None) -> None:
        self.tournament = tournament
        self.lines: dict[Payer, list[Payment]] = defaultdict(list)
        whose = {} if only is None else {"player": only.player_id} if only.player_id else {"sign_up": only.pk}
        for line in Payment.objects.filter(tournament=tournament, **whose):
            self.lines[line.player_id or line.sign_up_id].append(line)

    def of(self, holder: Entrant | SignUp) -> FeeAccount:
        payer = payer_of(holder)
        return FeeAccount(payer, self.tournament.fee_for(holder.fee_due), self.lines.get(payer, ()))

    def beside(self, entrants: Iterable[Entrant]) -> list[tuple[Entrant, FeeAccount]]:
        return [(entrant, self.of(entrant)) for entrant in entrants]

    @property
    def held(self) -> Decimal:
        """All that was paid and not returned, whether or not its payer still has a place."""
        return sum((line.signed for lines in self.lines.values() for line in lines), NOTHING)


def account_of(tournament: Tournament, holder: Entrant | SignUp) -> FeeAccount:
    return Accounts(tournament, only=holder).of(holder)
