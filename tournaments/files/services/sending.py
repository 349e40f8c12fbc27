"""Noting that an event went to its federation."""

from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import User
from tournaments.changes.door import changing, log
from tournaments.files.queries.exports import export_for_rating
from tournaments.files.queries.federations import FEDERATIONS, round_digests
from tournaments.models import Tournament, Trait
from web.refusals import Conflict


def note_sent(*, actor: User, tournament: Tournament, federation: str) -> None:
    """A digest of each round is kept, by which a later change is noticed. The same again is noted once."""
    with changing(actor, tournament, needs=Trait.REAL, even_finished=True) as tournament:
        if not tournament.finished_at:
            raise Conflict("unfinished", _("Finish the tournament first."))
        export_for_rating(tournament, federation)  # It refuses what the format cannot hold.
        sent = {"sent_to": FEDERATIONS[federation].name, "sent_rounds": round_digests(tournament)}
        if Tournament.objects.filter(pk=tournament.pk).exclude(**sent).update(**sent, sent_at=timezone.now()):
            log(actor, tournament, "tournament.sent_for_rating", about={"federation": sent["sent_to"]})
