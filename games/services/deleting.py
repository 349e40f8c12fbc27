"""Deleting games that belong to no event: a stray one, or all that an import added."""

from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.models import AuditEntry, Club, User
from games.models import Game
from games.services.results import changing_game, changing_games
from web.refusals import Conflict


def delete_game(*, actor: User, game: Game) -> None:
    """The log keeps the players and the scores."""
    require_director(actor, game.club)
    if game.host:
        raise Conflict("game_in_event", _("This game belongs to an event, so it cannot be deleted here."))
    with changing_game(game) as locked:
        about = locked.about | {"scores": [seat.score for seat in locked.seats]}
        audit.record(actor, game.club, "game.deleted", subject=locked.subject, about=about)
        locked.game.delete()


def undo_import(actor: User, entry: AuditEntry) -> None:
    with changing_games(entry.club):
        Club.objects.select_for_update(no_key=True).get(pk=entry.club_id)  # As an import does, to look for copies.
        entry.club.games.filter(source=entry.about["import"]).delete()
