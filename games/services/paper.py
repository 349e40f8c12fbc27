"""Storing a sheet that was typed up from paper. It never changes a result by itself."""

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.models import AuditEntry, User
from games.hosts import game_changed, game_gone
from games.models import Game
from games.queries.paper import recounted_totals, saved_boxes, takes_paper
from games.rules.game import GameState, TypedMove
from games.services.moves import OpenSheet, accept_recount, outcome_of
from games.services.recounts import note_recount
from games.services.results import record_result
from web.refusals import Conflict

TYPED_UP, RETYPED, DECLINED = "game.typed_up", "game.retyped", "game.recount_declined"


@transaction.atomic
def store_paper(
    *, actor: User | None, game: Game, first_seat: int, state: GameState, seen_version: int | None = None
) -> None:
    """With no actor, the caller has checked the game's link for this, which works after its event is over.

    The caller has had every doubt about `state` answered. A saved sheet is replaced only by someone who has seen it.
    """
    sheet = OpenSheet(actor, game, after_the_event=True)
    game = sheet.game
    if not game.is_from_paper or (sheet.entries, game.first_seat) != (list(state.entries), first_seat):
        is_reopened = seen_version == game.sheet_version and saved_boxes(game, sheet.replay(sheet.entries))
        if not takes_paper(game) and not is_reopened:
            raise Conflict("has_moves", _("Not saved: this game has moves already, or has lost its result."))
        before = {"first_seat": game.first_seat, "recount": game.recount, "entries": list(map(list, sheet.entries))}
        game.first_seat, game.is_from_paper = first_seat, True
        game.save(update_fields=["is_from_paper"])
        sheet.save(state.entries)
        if sheet.entries:
            sheet.log(RETYPED, before=before, version=str(game.sheet_version))
        else:
            sheet.log(TYPED_UP)
    note_recount(game, recounted_totals(sheet.rules, state))
    sheet.locked.occasion.claims_changed()


def restore_paper(actor: User, entry: AuditEntry) -> None:
    """Put back the sheet that a retyped one replaced."""
    game = Game.objects.filter(pk=entry.about["game"]).first()
    if game is None or entry.before is None:
        raise game_gone()
    sheet = OpenSheet(actor, game)
    if str(sheet.game.sheet_version) != entry.about["version"]:
        raise Conflict("changed_since", _("That game's moves have changed again since."))
    sheet.game.first_seat = entry.before["first_seat"]
    sheet.save([TypedMove(*move) for move in entry.before["entries"]])
    note_recount(sheet.game, entry.before["recount"])
    sheet.locked.occasion.claims_changed()


@transaction.atomic
def correct_by_recount(*, actor: User, game: Game, seen_version: int, seen_revision: int, reason: str) -> None:
    """Count every play as computed, and make that the result."""
    if OpenSheet(actor, game, seen_version).game.recount is None:
        raise Conflict("sheet_unfinished", _("The scoresheet is not finished."))
    accept_recount(actor=actor, game=game, seen_version=seen_version)
    sheet = OpenSheet(actor, game)
    outcome = outcome_of(sheet.replay(sheet.entries))
    assert outcome
    record_result(actor=actor, game=game, outcome=outcome, seen_revision=seen_revision, reason=reason)


@transaction.atomic
def decline_recount(*, actor: User, game: Game, seen_version: int, seen_revision: int) -> None:
    """Let the result stand. The recount comes back only if its totals or the result change."""
    sheet = OpenSheet(actor, game, seen_version)
    if sheet.game.revision != seen_revision:
        raise game_changed("stale_result")
    if sheet.game.is_recount_open:
        sheet.game.is_recount_open = False
        sheet.game.save(update_fields=["is_recount_open"])
        sheet.log(DECLINED)
        sheet.locked.occasion.claims_changed()
