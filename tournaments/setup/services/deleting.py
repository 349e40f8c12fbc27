"""Deleting a tournament that was made by mistake."""

from django.utils.translation import gettext as _

from clubs import audit
from clubs.audit.undo import COMPENSATIONS
from clubs.models import User
from games.models import Game
from games.services.unstarted_games import games_to_discard
from ratings.services.periods import withdraw_period
from tournaments.changes.door import changing
from tournaments.models import Round, Tournament, Trait
from tournaments.rounds.services.finishing import rated_subjects
from tournaments.setup.services.copying import discard_rehearsal
from web.refusals import Conflict


def delete_tournament(*, actor: User, tournament: Tournament) -> None:
    with changing(actor, tournament, needs=None, even_finished=True) as tournament:
        if tournament.whereabouts:
            raise Conflict("borrowed", _("This event belongs to another site. Hand it back first."))
        club, subject = tournament.club, tournament.subject
        games = games_to_discard(Game.objects.filter(pairing__round__division__tournament=tournament))
        if Trait.PRACTICE in tournament.traits:
            discard_rehearsal(actor=actor, tournament=tournament)
            return
        # These would offer to undo changes to rows that are gone. Results that were taken back stay in the club's log.
        club.log.filter(subject=subject, action__in=COMPENSATIONS.keys() - {"result.recorded"}).delete()
        audit.record(actor, club, "tournament.deleted", subject=subject, about={"name": tournament.name})
        Round.objects.filter(division__tournament=tournament).delete()
        games.delete()
        for rated_as in rated_subjects(tournament):
            withdraw_period(club=club, subject=rated_as)
        tournament.delete()
