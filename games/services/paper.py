"""Storing a sheet that was typed up from paper. It never changes a result by itself."""

from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.models import User
from games.models import Game
from games.queries.paper import TYPED_UP, is_resumed, takes_paper
from games.rules.game import GameState
from games.services.moves import OpenSheet, accept_recount, outcome_of
from games.services.results import record_result
from web.refusals import Conflict


@transaction.atomic
def store_paper(
    *,
    actor: User | None,
    game: Game,
    first_seat: int,
    state: GameState,
    boxes: Mapping[str, str],
    seen_version: int | None = None,
) -> None:
    """With no actor, the caller has checked the game's link for this, which works after its event is over.

    `boxes` are kept if the sheet stops short, so that it can be opened again and replaced by a longer one.
    """
    sheet = OpenSheet(actor, game, after_the_event=True)
    if (sheet.entries, sheet.game.first_seat) == (list(state.entries), first_seat):
        return
    if not takes_paper(sheet.game) and not is_resumed(sheet.game, seen_version):
        raise Conflict("has_moves", _("Not saved: this game has moves already, or has lost its result."))
    sheet.game.first_seat, sheet.game.is_from_paper = first_seat, True
    sheet.game.save(update_fields=["is_from_paper"])
    sheet.save(state.entries)
    sheet.log(TYPED_UP, after=None if outcome_of(state) else dict(boxes), version=str(sheet.game.sheet_version))


@transaction.atomic
def correct_by_recount(*, actor: User, game: Game, seen_version: int, seen_revision: int, reason: str) -> None:
    """Count every play as computed, and make that the result."""
    accept_recount(actor=actor, game=game, seen_version=seen_version)
    sheet = OpenSheet(actor, game)
    if (outcome := outcome_of(sheet.replay(sheet.entries))) is None:
        raise Conflict("sheet_unfinished", _("The scoresheet is not finished."))
    record_result(actor=actor, game=game, outcome=outcome, seen_revision=seen_revision, reason=reason)
