"""Scores and spread."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from clubs.models import User
from games.hosts import game_changed
from games.models import Game, Result
from games.scores import places_by_score
from games.services.results import LockedGame, Outcome, append_result, changing_game
from tournaments.changes.door import changing
from tournaments.changes.fresh import fresh_entrant, fresh_pairing, published_round
from tournaments.changes.refusals import played_since
from tournaments.changes.repairing import repairing
from tournaments.models import Entrant, Pairing, Penalty, Tournament
from tournaments.repairs.placing import no_game, pairing_of
from web.refusals import BadInput, Conflict


@contextmanager
def changing_result(
    actor: User, tournament: Tournament, pairing: Pairing, revision: int | None
) -> Iterator[LockedGame]:
    with (
        changing(actor, tournament, needs=None, even_finished=True, only_results=True),
        changing_game(Game.objects.get(pairing=fresh_pairing(pairing))) as locked,
    ):
        if revision is not None and revision != locked.game.revision:
            raise game_changed("stale_result")
        yield locked


def require_result(locked: LockedGame) -> None:
    if not locked.has_result:
        raise Conflict("no_result", _("That game has no result."), field="pairing")


def swap_scores(*, actor: User, tournament: Tournament, pairing: Pairing, revision: int | None = None) -> None:
    with changing_result(actor, tournament, pairing, revision) as locked:
        require_result(locked)
        seats, ending = locked.seats[::-1], locked.game.results.get(revision=locked.game.revision).ending
        swapped = Outcome([seat.score for seat in seats], [seat.place for seat in seats], ending)
        if not locked.stands_as(swapped):
            append_result(locked, swapped, author=actor, reason=_("Swapped scores"))


def take_back_result(
    *, actor: User, tournament: Tournament, pairing: Pairing, reason: str, revision: int | None = None
) -> None:
    with changing_result(actor, tournament, pairing, revision) as locked:
        require_result(locked)
        append_result(locked, Outcome.void(2), author=actor, reason=reason)


def record_provisional(
    *, actor: User, tournament: Tournament, entrant: Entrant, number: int, score: int, against: int
) -> None:
    """A stand-in for a slow or disputed game, so that the next round can be paired. The final result replaces it."""
    with changing(actor, tournament, even_finished=True, only_results=True):
        pairing = pairing_of(published_round(fresh_entrant(entrant).division, number), entrant)
        if pairing is None:
            raise no_game(entrant, number)
        with changing_result(actor, tournament, pairing, None) as locked:
            if locked.is_settled:
                raise played_since(pairing)
            scores = [score, against] if pairing.first_id == entrant.pk else [against, score]
            append_result(locked, Outcome(scores, places_by_score(scores), Result.Ending.PROVISIONAL), author=actor)


def add_penalty(
    *, actor: User, tournament: Tournament, entrant: Entrant, number: int, spread: int, reason: str
) -> None:
    """A line of its own in the standings. No game's scores change."""
    with repairing(actor, tournament, "repair.penalty", reason, needs=None) as repair:
        if not spread:
            raise BadInput("no_spread", _("Give a number of points, such as −50."), field="spread")
        entrant = fresh_entrant(entrant)
        published_round(entrant.division, number)
        Penalty.objects.create(entrant=entrant, round=number, spread=spread, reason=reason)
        repair.about = {"name": str(entrant), "round": number, "spread": f"{spread:+d}"}
