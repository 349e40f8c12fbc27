"""Writing a game's transcript."""

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.access import require_director
from clubs.models import User
from clubs.refusals import BadInput, Conflict
from games.models import Game, TranscriptEvent
from games.queries import replay
from games.rules.errors import RulesError
from games.rules.game import GameState
from games.rules.moves import read_move
from games.services.results import Outcome, append_result, lock_game
from games.wording import refusal_for

MOST_EVENTS = 500


@transaction.atomic
def record_move(*, actor: User, game: Game, number: int, move: str) -> GameState:
    """Add a move and return the state after it. Sending the same number and move again changes nothing."""
    require_director(actor, game.club)
    locked = lock_game(game)
    move = " ".join(move.split())
    moves = list(game.events.values_list("move", flat=True))
    if moves[number - 1 : number] == [move]:
        return replay(game, moves[:number])
    if number != len(moves) + 1:
        detail = _("Not saved: this was sent as move %(sent)d, but the next move is number %(next)d.")
        raise Conflict("stale_move", detail % {"sent": number, "next": len(moves) + 1}, field="move")
    if number > MOST_EVENTS:
        raise BadInput("too_many_events", _("A game can have at most %(most)d moves.") % {"most": MOST_EVENTS})
    state = replay(game, moves)
    try:
        state = state.after(read_move(move, state.rules.tile_set))
    except RulesError as error:
        raise refusal_for(error) from None
    TranscriptEvent.objects.create(game=game, number=number, move=move)
    if state.is_over and not locked.has_result:
        append_result(locked, Outcome.by_score(state.totals), author=actor)
    return state


@transaction.atomic
def take_back_move(*, actor: User, game: Game, number: int) -> None:
    """Remove the last move, which must be the one that the actor saw."""
    require_director(actor, game.club)
    locked = lock_game(game)
    events = list(game.events.all())
    if not events or number != len(events):
        raise Conflict("stale_move", _("Move %(number)d is no longer the last move.") % {"number": number})
    state = replay(game, [event.move for event in events])
    if state.is_over and locked.stands_as(Outcome.by_score(state.totals)):
        append_result(locked, Outcome.void(len(locked.seats)), author=actor)
    events[-1].delete()
