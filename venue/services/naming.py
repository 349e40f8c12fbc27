"""A director's word at the home on who a walk-in is, where the desk gave none."""

from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.access import require_director
from clubs.matching import candidates
from clubs.models import Player, User
from clubs.particulars import particulars_of
from clubs.services.merging import merge_players
from clubs.services.visitors import SOMEONE_ELSE, enrol_visitors
from tournaments.changes.door import changing, log
from tournaments.models import Entrant
from tournaments.repairs.identity import rating_at_the_start
from venue.copies.changes import WALK_IN_NAMED
from venue.models import Loan
from venue.services.people import players_by_key
from web.refusals import Conflict


class WalkIn(NamedTuple):
    key: str
    player: Player
    entrant: Entrant | None
    is_added: bool
    offered: list[tuple[Player, str]]  # The members whom they may be, with particulars. Empty once that is settled.


def walk_ins_of(loan: Loan) -> list[WalkIn]:
    keys = {key: pk for key, pk in loan.players.items() if key != pk or pk in loan.added}
    entrants = Entrant.objects.filter(division__tournament=loan.tournament_id) if keys else Entrant.objects.none()
    by_player = {entrant.player_id: entrant for entrant in entrants}
    offered = {pk for known in loan.walk_ins.values() if not known["chosen"] for pk in known["offered"]}
    members = candidates(loan.club).in_bulk(offered) if offered else {}
    particulars, found = particulars_of(loan.club, members.keys()), []
    for key, player in players_by_key(keys).items():
        known, is_added = loan.walk_ins.get(key, {}), str(player.pk) in loan.added
        theirs = map(UUID, known["offered"]) if known and is_added and not known["chosen"] else ()
        free = [(members[pk], particulars.get(pk, "")) for pk in theirs if pk in members and pk not in by_player]
        found.append(WalkIn(key, player, by_player.get(player.pk), is_added, free))
    return found


@transaction.atomic
def say_who(*, actor: User, loan: Loan, key: str, answer: str) -> None:
    """Taking a newcomer for a member merges the two, which the log can undo."""
    require_director(actor, loan.club)
    loan.refresh_from_db()
    walk_in = next((one for one in walk_ins_of(loan) if one.key == key and one.offered), None)
    member = next((one for one, _facts in walk_in.offered if str(one.pk) == answer), None) if walk_in else None
    if walk_in is None or not (member or answer == SOMEONE_ELSE):
        raise Conflict("stale_page", _("That has changed since this page was opened. Look again."))
    if member:
        enrol_visitors(actor, loan.club, [member.pk])
        merge_players(actor=actor, club=loan.club, keep=member, drop=walk_in.player)
    with changing(actor, loan.event, needs=None, even_finished=True, even_away=True) as event:
        about = {"name": walk_in.player.name, "other": member.name if member else "", "who": [key, answer]}
        log(actor, event, WALK_IN_NAMED, about=about)
        if member is None:
            loan = Loan.objects.select_for_update().get(pk=loan.pk)
            loan.walk_ins[key]["chosen"] = answer
            loan.save(update_fields=["walk_ins"])
        elif walk_in.entrant and not event.is_away:
            unrated = Entrant.objects.filter(pk=walk_in.entrant.pk, seed_rating=None)
            unrated.update(seed_rating=rating_at_the_start(walk_in.entrant, member))
