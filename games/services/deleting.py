"""Deleting games that belong to no event: a stray one, or all that an import added."""

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.models import AuditEntry, Club, User
from games.models import Game
from games.services.results import lock_game
from web.refusals import Conflict


@transaction.atomic
def delete_game(*, actor: User, game: Game) -> None:
    """The log keeps the players and the scores."""
    require_director(actor, game.club)
    if game.host:
        raise Conflict("game_in_event", _("This game belongs to an event, so it cannot be deleted here."))
    locked = lock_game(game)
    about = locked.about | {"scores": [seat.score for seat in locked.seats]}
    audit.record(actor, game.club, "game.deleted", subject=locked.subject, about=about)
    locked.game.delete()


def games_added_by(club: Club, import_id: int) -> set[int]:
    """From the log, which also knows those that an interrupted attempt stored."""
    started = club.log.filter(action="game.started", about__import=import_id)
    return {about["game"] for about in started.values_list("about", flat=True)}


def undo_import(actor: User, entry: AuditEntry) -> None:
    Club.objects.select_for_update(no_key=True).get(pk=entry.club_id)  # As an import does, to look for copies.
    entry.club.games.filter(pk__in=games_added_by(entry.club, entry.about["import"])).delete()
