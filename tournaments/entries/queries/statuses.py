"""How each entry stands: with a place, waiting for one, or withdrawn."""

from dataclasses import dataclass
from decimal import Decimal

from tournaments.models import Entrant, SignUp, Tournament


@dataclass(frozen=True, slots=True)
class EntryStatus:
    """An entry as it stands. Once it is accepted, that is as its entrant stands."""

    sign_up: SignUp
    position: int | None = None  # On the waiting list, from 1.

    @property
    def state(self) -> SignUp.State:
        """What the entrant is told: placed, waiting or withdrawn."""
        if self.entrant:
            return SignUp.State.WITHDRAWN if self.entrant.is_withdrawn else SignUp.State.PLACED
        return (
            SignUp.State.WITHDRAWN if self.sign_up.state == SignUp.State.REMOVED else SignUp.State(self.sign_up.state)
        )

    @property
    def entrant(self) -> Entrant | None:
        return self.sign_up.entrant

    @property
    def holder(self) -> Entrant | SignUp:
        """The row whose division, team, category and fee count."""
        return self.entrant or self.sign_up

    @property
    def fee_due(self) -> Decimal:
        return self.sign_up.tournament.fee_for(self.holder.fee_due)

    @property
    def has_paid(self) -> bool:
        return self.holder.fee_paid is not None


def status_of(sign_up: SignUp) -> EntryStatus:
    if sign_up.state == SignUp.State.WAITING:
        ahead = sign_up.tournament.sign_ups.filter(state=SignUp.State.WAITING, pk__lt=sign_up.pk)
        return EntryStatus(sign_up, position=ahead.count() + 1)
    return EntryStatus(sign_up)


def statuses_of(tournament: Tournament) -> list[EntryStatus]:
    """In order of arrival."""
    statuses, waiting = [], 0
    for sign_up in tournament.sign_ups.select_related("division", "entrant__player", "entrant__division"):
        if sign_up.state == SignUp.State.WAITING:
            waiting += 1
            statuses.append(EntryStatus(sign_up, position=waiting))
        else:
            statuses.append(EntryStatus(sign_up))
    return statuses
