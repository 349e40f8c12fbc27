"""Who holds a place, and who waits for one."""

from dataclasses import dataclass
from decimal import Decimal

from django.db.models import QuerySet

from tournaments.models import Entrant, SignUp, Tournament


def playing(tournament: Tournament) -> QuerySet[Entrant]:
    return Entrant.objects.filter(division__tournament=tournament, is_withdrawn=False)


def free_places(tournament: Tournament) -> int | None:
    """None if there is no limit. Players whom a director entered hold places too."""
    if tournament.places is None:
        return None
    taken = playing(tournament).count() + tournament.sign_ups.filter(state=SignUp.State.PLACED).count()
    return max(tournament.places - taken, 0)


def has_check_in_begun(tournament: Tournament) -> bool:
    return playing(tournament).filter(is_checked_in=True).exists()


@dataclass(frozen=True, slots=True)
class EntryStatus:
    """An entry as it stands. Once it is accepted, that is as its entrant stands."""

    sign_up: SignUp
    entrant: Entrant | None = None
    position: int | None = None  # On the waiting list, from 1.

    @property
    def state(self) -> SignUp.State:
        """Never `ACCEPTED`. A director who removes the entrant withdraws the entry, and an undo brings it back."""
        if self.sign_up.state != SignUp.State.ACCEPTED:
            return SignUp.State(self.sign_up.state)
        return SignUp.State.PLACED if self.entrant and not self.entrant.is_withdrawn else SignUp.State.WITHDRAWN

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
    if sign_up.state == SignUp.State.ACCEPTED:
        entrants = Entrant.objects.filter(division__tournament=sign_up.tournament_id, player=sign_up.player_id)
        return EntryStatus(sign_up, entrants.first())
    return EntryStatus(sign_up)


def statuses_of(tournament: Tournament) -> list[EntryStatus]:
    """In order of arrival."""
    entrants = Entrant.objects.filter(division__tournament=tournament).select_related("player", "division")
    by_player = {entrant.player_id: entrant for entrant in entrants}
    statuses, waiting = [], 0
    for sign_up in tournament.sign_ups.select_related("division"):
        if sign_up.state == SignUp.State.WAITING:
            waiting += 1
            statuses.append(EntryStatus(sign_up, position=waiting))
        elif sign_up.state == SignUp.State.ACCEPTED and sign_up.player_id:
            statuses.append(EntryStatus(sign_up, by_player.get(sign_up.player_id)))
        else:
            statuses.append(EntryStatus(sign_up))
    return statuses
