"""How each entry stands: with a place, waiting for one, or withdrawn."""

from dataclasses import dataclass, replace

from tournaments.fees import Accounts, FeeAccount, account_of
from tournaments.models import Entrant, SignUp, Tournament
from tournaments.places import playing


def state_of(sign_up: SignUp) -> SignUp.State:
    """What the entrant is told: placed, waiting or withdrawn. Once it is accepted, that is as its entrant stands."""
    if sign_up.entrant:
        return SignUp.State.WITHDRAWN if sign_up.entrant.is_withdrawn else SignUp.State.PLACED
    return SignUp.State.WITHDRAWN if sign_up.state in SignUp.GONE else SignUp.State(sign_up.state)


@dataclass(frozen=True, slots=True)
class EntryStatus:
    sign_up: SignUp
    account: FeeAccount
    position: int | None = None  # On the waiting list, from 1.
    address: str = ""  # For directors: where its letters go.
    is_repeat: bool = False  # After a merge, an earlier entry in the same list has its place.

    @property
    def state(self) -> SignUp.State:
        return SignUp.State.FOLDED if self.is_repeat else state_of(self.sign_up)

    @property
    def stands(self) -> bool:
        """Whether it has a place, or waits for one."""
        return self.state != SignUp.State.WITHDRAWN

    @property
    def is_passed_over(self) -> bool:
        """It was given a place, but play began before anyone accepted it."""
        return self.sign_up.state == SignUp.State.PLACED and self.sign_up.tournament.has_begun()

    @property
    def is_handed_on(self) -> bool:
        """It came in a group and has an address of its own now, so its details are no longer the group's to see."""
        group = self.sign_up.group
        return bool(group and self.sign_up.email and self.sign_up.email.lower() != group.email.lower())

    @property
    def entrant(self) -> Entrant | None:
        return self.sign_up.entrant

    @property
    def holder(self) -> Entrant | SignUp:
        """The row whose division, team, category and fee count."""
        return self.entrant or self.sign_up


def status_of(sign_up: SignUp) -> EntryStatus:
    account = account_of(sign_up.tournament, sign_up.entrant or sign_up)
    if sign_up.state in SignUp.GONE and playing(sign_up.tournament).filter(player=sign_up.player_id).exists():
        account = replace(account, lines=())  # What they paid counts towards their later entry.
    if sign_up.state == SignUp.State.WAITING:
        ahead = sign_up.tournament.sign_ups.filter(state=SignUp.State.WAITING, pk__lt=sign_up.pk)
        return EntryStatus(sign_up, account, position=ahead.count() + 1)
    return EntryStatus(sign_up, account)


def statuses_of(tournament: Tournament) -> list[EntryStatus]:
    """In order of arrival."""
    accounts, statuses, waiting = Accounts(tournament), [], 0
    for sign_up in tournament.sign_ups.select_related("division", "group", "entrant__player", "entrant__division"):
        is_waiting = sign_up.state == SignUp.State.WAITING
        waiting += is_waiting
        statuses.append(EntryStatus(sign_up, accounts.of(sign_up.entrant or sign_up), waiting if is_waiting else None))
    return statuses


def each_person_once(statuses: list[EntryStatus]) -> list[EntryStatus]:
    """For a list that is added up: a place and its money stand beside the first present entry, or else the last."""
    holders = {status.account.payer: status for status in statuses}
    holders |= {status.account.payer: status for status in reversed(statuses) if status.stands}
    return [
        status
        if holders[status.account.payer] is status
        else replace(
            status, account=replace(status.account, lines=()), is_repeat=bool(status.entrant and status.stands)
        )
        for status in statuses
    ]
