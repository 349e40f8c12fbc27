"""Scores and spread."""

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.models import User
from games.hosts import game_changed
from games.models import Game, Result
from games.scores import places_by_score
from games.services.results import LockedGame, Outcome, append_result, lock_game
from tournaments.changes.fresh import fresh_entrant, fresh_pairing, published_round
from tournaments.changes.repairing import repairing
from tournaments.locking import lock_as_director
from tournaments.models import Entrant, Pairing, Penalty, Tournament
from tournaments.repairs.placing import no_game, pairing_of, played_since
from web.refusals import BadInput, Conflict


def locked_game(actor: User, tournament: Tournament, pairing: Pairing, revision: int | None) -> LockedGame:
    lock_as_director(actor, tournament)
    locked = lock_game(Game.objects.get(pairing=fresh_pairing(pairing)))
    if revision is not None and revision != locked.game.revision:
        raise game_changed("stale_result")
    return locked


def require_result(locked: LockedGame) -> None:
    if not locked.has_result:
        raise Conflict("no_result", _("That game has no result."), field="pairing")


@transaction.atomic
def swap_scores(*, actor: User, tournament: Tournament, pairing: Pairing, revision: int | None = None) -> None:
    locked = locked_game(actor, tournament, pairing, revision)
    require_result(locked)
    seats, ending = locked.seats[::-1], locked.game.results.get(revision=locked.game.revision).ending
    swapped = Outcome([seat.score for seat in seats], [seat.place for seat in seats], ending)
    if not locked.stands_as(swapped):
        append_result(locked, swapped, author=actor, reason=_("Swapped scores"))


@transaction.atomic
def take_back_result(
    *, actor: User, tournament: Tournament, pairing: Pairing, reason: str, revision: int | None = None
) -> None:
    locked = locked_game(actor, tournament, pairing, revision)
    require_result(locked)
    append_result(locked, Outcome.void(2), author=actor, reason=reason)


@transaction.atomic
def record_provisional(
    *, actor: User, tournament: Tournament, entrant: Entrant, number: int, score: int, against: int
) -> None:
    """A stand-in for a slow or disputed game, so that the next round can be paired. The final result replaces it."""
    lock_as_director(actor, tournament)
    pairing = pairing_of(published_round(fresh_entrant(entrant).division, number), entrant)
    if pairing is None:
        raise no_game(entrant, number)
    locked = locked_game(actor, tournament, pairing, None)
    if locked.is_settled:
        raise played_since(pairing)
    scores = [score, against] if pairing.first_id == entrant.pk else [against, score]
    append_result(locked, Outcome(scores, places_by_score(scores), Result.Ending.PROVISIONAL), author=actor)


def add_penalty(
    *, actor: User, tournament: Tournament, entrant: Entrant, number: int, spread: int, reason: str
) -> None:
    """A line of its own in the standings. No game's scores change."""
    with repairing(actor, tournament, "repair.penalty", reason) as repair:
        if not spread:
            raise BadInput("no_spread", _("Give a number of points, such as −50."), field="spread")
        entrant = fresh_entrant(entrant)
        published_round(entrant.division, number)
        Penalty.objects.create(entrant=entrant, round=number, spread=spread, reason=reason)
        repair.about = {"name": str(entrant), "round": number, "spread": f"{spread:+d}"}
