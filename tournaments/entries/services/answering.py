"""What a director does with entries, many at once."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from django.db import connection
from django.db.models import F, OuterRef, Subquery
from django.utils.translation import gettext as _

from clubs.models import AuditEntry, Player, User
from text.names import name_key
from tournaments.changes.door import changing, log
from tournaments.changes.refusals import division_gone
from tournaments.changes.undoing import event_of
from tournaments.entries import letters
from tournaments.entries.queries.statuses import status_of, statuses_of
from tournaments.models import Division, Entrant, SignUp, Tournament
from tournaments.models.sign_ups import HELD_BY_THE_ENTRANT
from tournaments.planning.services.schedules import are_teams_under_way, require_team_place, rounds_in
from tournaments.setup.services.entrants import Entry, enter_players, new_players
from web.refusals import Conflict

UNANSWERED = (SignUp.State.PLACED, SignUp.State.WAITING)


def allow_sign_ups(*, actor: User, tournament: Tournament, is_open: bool) -> None:
    with changing(actor, tournament, needs=None, even_finished=True) as tournament:
        if tournament.takes_sign_ups != is_open:
            Tournament.objects.filter(pk=tournament.pk).update(takes_sign_ups=is_open)
            log(actor, tournament, "sign_up.opened" if is_open else "sign_up.closed")


class Acceptance(NamedTuple):
    sign_up: int
    member: Player | None  # With none, a new member is made.
    division: Division


def new_members(actor: User, tournament: Tournament, sign_ups: Sequence[SignUp]) -> dict[SignUp, Entry]:
    details = [{"email": one.email, "phone": one.phone, "language": one.language} for one in sign_ups]
    players = new_players(actor, tournament, [one.name for one in sign_ups], details=details)
    return {one: Entry(player, one.rating) for one, player in zip(sign_ups, players, strict=True)}


def accept_sign_ups(*, actor: User, tournament: Tournament, acceptances: Sequence[Acceptance]) -> int:
    """All or none. Those that were accepted, withdrawn or cleared meanwhile are passed over. Return the count."""
    with changing(actor, tournament, needs=None, even_finished=True, may_overfill=True) as tournament:
        wanted = tournament.sign_ups.filter(state__in=UNANSWERED).select_related("player")
        unanswered = wanted.in_bulk([acceptance.sign_up for acceptance in acceptances])
        by_division = defaultdict(list)
        entries: dict[SignUp, Entry] = {}
        strangers = []
        for sign_up_id, member, division in acceptances:
            if sign_up := unanswered.pop(sign_up_id, None):
                by_division[division].append(sign_up)
                if player := sign_up.player or member:
                    # What a visitor typed never replaces a member's details or rating.
                    entries[sign_up] = Entry(player)
                else:
                    strangers.append(sign_up)
        if tournament.divisions.filter(pk__in=[division.pk for division in by_division]).count() < len(by_division):
            raise division_gone()
        if strangers:
            entries |= new_members(actor, tournament, strangers)
        entrants: dict[SignUp, Entrant] = {}
        for division, sign_ups in by_division.items():
            entrants |= enter_sign_ups(actor, division, {sign_up: entries[sign_up] for sign_up in sign_ups})
        mark_accepted(tournament, entrants)
        return len(entries)


def enter_sign_ups(actor: User, division: Division, entries: Mapping[SignUp, Entry]) -> dict[SignUp, Entrant]:
    """Once a team round robin has begun, each entrant's team must be checked for a free place."""
    are_teams_open = not are_teams_under_way(rounds_in(division))
    filled_in = [
        entry._replace(
            team=sign_up.team if are_teams_open else "",
            category=sign_up.category,
            fee_due=sign_up.fee_due,
            fee_paid=sign_up.fee_paid,
        )
        for sign_up, entry in entries.items()
    ]
    entrants = dict(zip(entries, enter_players(actor=actor, division=division, entries=filled_in), strict=True))
    for sign_up, entrant in entrants.items():
        if sign_up.team and not entrant.team:
            require_team_place(division, sign_up.team)
            entrant.team = sign_up.team
            entrant.save(update_fields=["team"])
    return entrants


def mark_accepted(tournament: Tournament, entrants: Mapping[SignUp, Entrant]) -> None:
    # An earlier entry of theirs, whose entrant was removed, must not come back to life with its link.
    players = [entrant.player_id for entrant in entrants.values()]
    tournament.sign_ups.filter(player__in=players, state=SignUp.State.REMOVED).update(state=SignUp.State.WITHDRAWN)
    were_waiting = [sign_up for sign_up in entrants if sign_up.state == SignUp.State.WAITING]
    for sign_up, entrant in entrants.items():
        sign_up.state = SignUp.State.ACCEPTED
        sign_up.player = entrant.player
    # Django's own bulk writes would take a quarter of the time for which the event is locked.
    stored_id = Player._meta.pk.get_db_prep_value
    rows = [(stored_id(entrant.player_id, connection), sign_up.pk) for sign_up, entrant in entrants.items()]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {SignUp._meta.db_table} SET player_id = %s WHERE id = %s", rows)
    theirs = Entrant.objects.filter(division__tournament=tournament, player=OuterRef("player")).values("pk")
    accepted = SignUp.objects.filter(pk__in=[sign_up.pk for sign_up in entrants])
    accepted.update(state=SignUp.State.ACCEPTED, entrant=Subquery(theirs), **HELD_BY_THE_ENTRANT)
    letters.tell_of_places(tournament, were_waiting)


def remove_sign_ups(*, actor: User, tournament: Tournament, sign_ups: Collection[int]) -> int:
    """Those that are not accepted yet become withdrawn, and keep all that they hold. Return how many."""
    with changing(actor, tournament, needs=None, even_finished=True) as tournament:
        going = list(tournament.sign_ups.filter(pk__in=sign_ups, state__in=UNANSWERED).values_list("pk", flat=True))
        if going:
            SignUp.objects.filter(pk__in=going).update(state=SignUp.State.WITHDRAWN)
            log(actor, tournament, "sign_ups.removed", about={"count": len(going)}, before=going)
        return len(going)


def put_sign_ups_back(actor: User, entry: AuditEntry) -> None:
    """Each has its turn in the queue again. It waits if its place has gone to someone else meanwhile."""
    with changing(actor, event_of(entry), needs=None) as tournament:
        standing = tournament.sign_ups.exclude(state__in=[SignUp.State.WITHDRAWN, SignUp.State.REMOVED])
        entered = {(name_key(name), email.lower()) for name, email in standing.values_list("name", "email")}
        removed = tournament.sign_ups.filter(pk__in=entry.before or (), state=SignUp.State.WITHDRAWN)
        if not (returning := [one.pk for one in removed if (name_key(one.name), one.email.lower()) not in entered]):
            raise Conflict("changed_since", _("Those entries have been deleted since, or made again."))
        SignUp.objects.filter(pk__in=returning).update(state=SignUp.State.WAITING)


def clear_sign_ups(*, actor: User, tournament: Tournament, sign_ups: Collection[int]) -> int:
    """Delete them for good, but for any whose entrant is on the list of players. Return how many went."""
    with changing(actor, tournament, needs=None, even_finished=True) as tournament:
        going = [
            status.sign_up.pk
            for status in statuses_of(tournament)
            if status.sign_up.pk in sign_ups and not status.entrant
        ]
        if going:
            tournament.sign_ups.filter(pk__in=going).delete()
            log(actor, tournament, "sign_ups.cleared", about={"count": len(going)})
        return len(going)


def mark_paid(*, actor: User, tournament: Tournament, sign_ups: Collection[int], is_paid: bool) -> int:
    """Each at its own fee. Return how many changed."""
    with changing(actor, tournament, needs=None, even_finished=True) as tournament:
        differing = [
            status for status in statuses_of(tournament) if status.sign_up.pk in sign_ups and status.has_paid != is_paid
        ]
        by_sum = defaultdict(list)
        for status in differing:
            by_sum[status.fee_due if is_paid else None].append(status)
        for paid, statuses in by_sum.items():
            unaccepted = [status.sign_up.pk for status in statuses if not status.entrant]
            SignUp.objects.filter(pk__in=unaccepted).update(fee_paid=paid)
            entrants = [status.entrant.pk for status in statuses if status.entrant]
            Entrant.objects.filter(pk__in=entrants).update(fee_paid=paid)
        if differing:
            log(actor, tournament, "sign_ups.paid")
        return len(differing)


def replace_link(*, actor: User, sign_up: SignUp) -> None:
    """The new one is mailed to the entry's address, if it can be."""
    with changing(actor, sign_up.tournament, needs=None, even_finished=True) as tournament:
        if tournament.sign_ups.filter(pk=sign_up.pk).update(link_counter=F("link_counter") + 1):
            sign_up.refresh_from_db()
            log(actor, tournament, "sign_up.link_revoked")
            if status_of(sign_up).state != SignUp.State.WITHDRAWN:
                letters.confirm(sign_up, by_visitor=False)
