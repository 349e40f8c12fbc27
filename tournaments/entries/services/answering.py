"""What a director does with entries, many at once."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import F

from clubs.models import Player, User
from clubs.services.members import change_membership
from clubs.services.players import add_players
from tournaments.entries import letters
from tournaments.entries.queries.places import status_of, statuses_of
from tournaments.entries.services.waiting_list import fill_places
from tournaments.locking import division_gone, lock_as_director, log
from tournaments.models import Division, Entrant, SignUp, Tournament
from tournaments.planning.services.schedules import require_team_place
from tournaments.setup.services.entrants import Entry, enter_players

UNANSWERED = (SignUp.State.PLACED, SignUp.State.WAITING)


@transaction.atomic
def allow_sign_ups(*, actor: User, tournament: Tournament, is_open: bool) -> None:
    tournament = lock_as_director(actor, tournament)
    if tournament.takes_sign_ups != is_open:
        Tournament.objects.filter(pk=tournament.pk).update(takes_sign_ups=is_open)
        log(actor, tournament, "sign_up.opened" if is_open else "sign_up.closed")


class Acceptance(NamedTuple):
    sign_up: int
    member: Player | None  # With none, a new member is made.
    division: Division


def entry_for(actor: User, sign_up: SignUp, member: Player | None) -> Entry:
    """What a visitor typed never replaces a member's details or rating."""
    if member:
        return Entry(member)
    club = sign_up.tournament.club
    [player] = add_players(actor=actor, club=club, names=[sign_up.name])
    details = {"email": sign_up.email, "phone": sign_up.phone, "language": sign_up.language}
    change_membership(actor=actor, club=club, player=player, **details)
    return Entry(player, sign_up.rating, is_new=True)


@transaction.atomic
def accept_sign_ups(*, actor: User, tournament: Tournament, acceptances: Sequence[Acceptance]) -> int:
    """All or none. Those that were accepted, withdrawn or cleared meanwhile are passed over. Return the count."""
    tournament = lock_as_director(actor, tournament)
    unanswered = tournament.sign_ups.filter(state__in=UNANSWERED).in_bulk()
    by_division = defaultdict(list)
    for sign_up_id, member, division in acceptances:
        if sign_up := unanswered.pop(sign_up_id, None):
            by_division[division].append((sign_up, entry_for(actor, sign_up, sign_up.player or member)))
    if tournament.divisions.filter(pk__in=[division.pk for division in by_division]).count() < len(by_division):
        raise division_gone()
    for division, accepted in by_division.items():
        entrants = enter_players(actor=actor, division=division, entries=[entry for _sign_up, entry in accepted])
        for (sign_up, _entry), entrant in zip(accepted, entrants, strict=True):
            hand_over(sign_up, entrant)
    fill_places(tournament)
    return sum(map(len, by_division.values()))


def hand_over(sign_up: SignUp, entrant: Entrant) -> None:
    if sign_up.team and not entrant.team:
        require_team_place(entrant.division, sign_up.team)
        entrant.team = sign_up.team
    entrant.category, entrant.fee_due, entrant.fee_paid = sign_up.category, sign_up.fee_due, sign_up.fee_paid
    entrant.save(update_fields=["team", "category", "fee_due", "fee_paid"])
    # An earlier entry of theirs, whose entrant was removed, must not come back to life with its link.
    earlier = sign_up.tournament.sign_ups.filter(player=entrant.player_id, state=SignUp.State.ACCEPTED)
    earlier.update(state=SignUp.State.WITHDRAWN)
    was_waiting = sign_up.state == SignUp.State.WAITING
    sign_up.state, sign_up.player = SignUp.State.ACCEPTED, entrant.player
    sign_up.save(update_fields=["state", "player"])
    if was_waiting:
        letters.tell_of_place(sign_up)


@transaction.atomic
def clear_sign_ups(*, actor: User, tournament: Tournament, sign_ups: Collection[int]) -> int:
    """Delete them for good, but for any whose entrant is on the list of players. Return how many went."""
    tournament = lock_as_director(actor, tournament)
    going = [
        status.sign_up.pk for status in statuses_of(tournament) if status.sign_up.pk in sign_ups and not status.entrant
    ]
    if going:
        tournament.sign_ups.filter(pk__in=going).delete()
        log(actor, tournament, "sign_ups.cleared", about={"count": len(going)})
        fill_places(tournament)
    return len(going)


@transaction.atomic
def mark_paid(*, actor: User, tournament: Tournament, sign_ups: Collection[int], is_paid: bool) -> int:
    """Each at its own fee. Return how many changed."""
    tournament = lock_as_director(actor, tournament)
    changing = [
        status for status in statuses_of(tournament) if status.sign_up.pk in sign_ups and status.has_paid != is_paid
    ]
    for status in changing:
        for row in {status.sign_up, status.holder}:
            row.fee_paid = status.fee_due if is_paid else None
            row.save(update_fields=["fee_paid"])
    if changing:
        log(actor, tournament, "sign_ups.paid")
    return len(changing)


@transaction.atomic
def replace_link(*, actor: User, sign_up: SignUp) -> None:
    """The new one is mailed to the entry's address, if it can be."""
    tournament = lock_as_director(actor, sign_up.tournament)
    if tournament.sign_ups.filter(pk=sign_up.pk).update(link_counter=F("link_counter") + 1):
        sign_up.refresh_from_db()
        log(actor, tournament, "sign_up.link_revoked")
        if status_of(sign_up).state != SignUp.State.WITHDRAWN:
            letters.confirm(sign_up, by_visitor=False)
