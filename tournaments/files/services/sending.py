"""Noting that an event went to its federation."""

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.models import User
from tournaments.files.queries.exports import export_for_rating
from tournaments.files.queries.federations import FEDERATIONS, SENT, last_sending, round_digests
from tournaments.locking import lock_as_director, log
from tournaments.models import Tournament
from web.refusals import Conflict


@transaction.atomic
def note_sent(*, actor: User, tournament: Tournament, federation: str) -> None:
    """The log keeps a digest of each round, by which a later change is noticed. The same again is noted once."""
    tournament = lock_as_director(actor, tournament)
    if tournament.is_rehearsal:
        raise Conflict("rehearsal", _("A rehearsal is not sent for rating."))
    if not tournament.finished_at:
        raise Conflict("unfinished", _("Finish the tournament first."))
    export_for_rating(tournament, federation)  # It refuses what the format cannot hold.
    about, last = {"federation": FEDERATIONS[federation].name}, last_sending(tournament)
    if last is None or last.changed_rounds or last.entry.about != about:
        log(actor, tournament, SENT, about=about, after=round_digests(tournament))
