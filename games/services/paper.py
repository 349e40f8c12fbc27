"""Storing a sheet that was typed up from paper. It never changes a result by itself."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from clubs import audit
from clubs.models import AuditEntry, User
from games.hosts import game_changed, game_gone, setting_of
from games.models import Game
from games.queries.paper import adds_up, recounted_totals, saved_boxes, takes_paper
from games.queries.sheets import entries_of
from games.queries.undone import position_of
from games.rules.ending import tally
from games.rules.game import GameState, TypedMove
from games.services.moves import (
    RECOUNTED,
    OpenSheet,
    changing_sheet,
    count_as_computed,
    count_as_written,
    outcome_of,
)
from games.services.recounts import note_recount
from games.services.results import record_result
from web.refusals import Conflict

TYPED_UP, RETYPED, DECLINED = "game.typed_up", "game.retyped", "game.recount_declined"
HOW_IT_WAS_READ = ["guessed_blanks", "guessed_plays", "written_squares", "is_spelling_checked"]


class TypedUpAlready(Conflict):
    def __init__(self) -> None:
        detail = _(
            "Not saved: this game has been typed up already, and differently. What you typed is still here. "
            "Save again only to replace the saved sheet."
        )
        super().__init__("typed_up_already", detail)


def with_saved_racks(sheet: OpenSheet, first_seat: int, state: GameState) -> GameState:
    """Join two people's sheets, if they differ only in racks that one lacks, or in that the saved one stops early."""
    further = state.entries[len(sheet.entries) :]
    if first_seat != sheet.game.first_seat or len(state.entries) < len(sheet.entries):
        raise TypedUpAlready
    if further and sheet.replay(sheet.entries).ending:
        raise TypedUpAlready
    merged = []
    for saved, typed in zip(sheet.entries, state.entries, strict=False):
        rack = saved.rack or typed.rack
        if typed._replace(rack=saved.rack) != saved or (typed.rack and sorted(typed.rack) != sorted(rack)):
            raise TypedUpAlready
        merged.append(saved._replace(rack=rack))
    joined = sheet.replay([*merged, *further])
    if joined.misfits:
        raise TypedUpAlready
    return joined


def check_starter(sheet: OpenSheet, first_seat: int, state: GameState) -> None:
    """A tournament balances starts, so a player changes one only with a sheet that the result bears out."""
    game, seats = sheet.game, sheet.locked.seats
    if sheet.actor or first_seat == game.first_seat or adds_up(sheet.rules, state, seats):
        return
    if (setting := setting_of(game)) and setting.round:
        detail = _(
            "Not saved: %(name)s is recorded as starting. "
            "Only a director, or a whole sheet that adds up to the result, can change that."
        )
        raise Conflict("other_starter", detail % {"name": sheet.locked.names[game.first_seat]})


def store_paper(
    *,
    actor: User | None,
    game: Game,
    first_seat: int,
    state: GameState,
    guessed_blanks: Sequence[int] = (),
    guessed_plays: Sequence[str] = (),
    written_squares: Sequence[str] = (),
    is_spelling_checked: bool = False,
    seen_version: int | None = None,
) -> None:
    """With no actor, the caller has checked the game's link for this, which works after its event is over.

    The caller has had every doubt about `state` answered. A saved sheet is replaced only by someone who has seen it.
    """
    with changing_sheet(actor, game, after_the_event=True) as sheet:
        game = sheet.game
        if game.is_from_paper and sheet.entries and seen_version != game.sheet_version:
            state = with_saved_racks(sheet, first_seat, state)
            written_squares = sorted({*written_squares, *game.written_squares})
            if len(state.entries) == len(sheet.entries):
                guessed_blanks, guessed_plays = game.guessed_blanks, game.guessed_plays
        if not game.is_from_paper or (sheet.entries, game.first_seat) != (list(state.entries), first_seat):
            if not takes_paper(game) and not saved_boxes(game, sheet.replay(sheet.entries)):
                raise Conflict("has_moves", _("Not saved: this game has moves already, or has lost its result."))
            check_starter(sheet, first_seat, state)
            before = {
                "first_seat": game.first_seat,
                "recount": game.recount,
                **{name: getattr(game, name) for name in HOW_IT_WAS_READ},
                "entries": list(map(list, sheet.entries)),
            }
            game.first_seat, game.is_from_paper = first_seat, True
            game.save(update_fields=["is_from_paper"])
            sheet.save(state.entries)
            if sheet.entries:
                sheet.log(RETYPED, before=before, version=str(game.sheet_version))
            else:
                sheet.log(TYPED_UP)
        game.guessed_blanks, game.guessed_plays = list(guessed_blanks), list(guessed_plays)
        game.written_squares, game.is_spelling_checked = list(written_squares), is_spelling_checked
        game.save(update_fields=HOW_IT_WAS_READ)
        note_recount(game, recounted_totals(sheet.rules, state))
        sheet.locked.occasion.claims_changed()


def restore_paper(actor: User, entry: AuditEntry) -> None:
    """Put back the sheet that a retyped one replaced."""
    game = Game.objects.filter(pk=entry.about["game"]).first()
    if game is None or entry.before is None:
        raise game_gone()
    with changing_sheet(actor, game) as sheet:
        if str(sheet.game.sheet_version) != entry.about["version"]:
            raise Conflict("changed_since", _("That game's moves have changed again since."))
        sheet.game.first_seat = entry.before["first_seat"]
        sheet.game.guessed_blanks = entry.before.get("guessed_blanks", [])
        sheet.game.guessed_plays = entry.before.get("guessed_plays", [])
        sheet.game.written_squares = entry.before.get("written_squares", [])
        sheet.game.is_spelling_checked = entry.before.get("is_spelling_checked", False)
        sheet.game.save(update_fields=HOW_IT_WAS_READ)
        sheet.save([TypedMove(*move) for move in entry.before["entries"]])
        note_recount(sheet.game, entry.before["recount"])
        sheet.locked.occasion.claims_changed()


def follow_correction(game: Game) -> None:
    """Misadded turns count as computed once the result is the recount, and as written again once it no longer is."""
    if not game.recount:
        return
    result, *earlier = game.results.reverse()[:2]
    is_recount = result.scores == game.recount and not game.is_provisional
    if not (is_recount or (earlier and earlier[0].scores == game.recount)):
        return
    with changing_sheet(None, game, after_the_event=True) as sheet:
        sheet.actor = result.author  # Whoever could record the result needs no further right.
        if not is_recount:
            take_back_recount(sheet)
        elif tally(sheet.replay(sheet.entries)).totals != game.recount:
            count_as_computed(sheet)


def take_back_recount(sheet: OpenSheet) -> None:
    log = sheet.game.club.log.filter(subject=f"game:{sheet.game.pk}", action=RECOUNTED, is_undone=False)
    if recount := log.filter(about__position=position_of(sheet.entries)).first():
        count_as_written(sheet, recount)
        log.filter(pk=recount.pk).update(is_undone=True)
        audit.record(sheet.actor, recount.club, "entry.undone", subject=recount.subject, undoes=recount)


def correct_by_recount(*, actor: User, game: Game, seen_version: int, seen_revision: int, reason: str) -> None:
    """Count every play as computed, and make that the result."""
    with changing_sheet(actor, game, seen_version) as sheet:
        if sheet.game.recount is None:
            raise Conflict("sheet_unfinished", _("The scoresheet is not finished."))
        count_as_computed(sheet)
        outcome = outcome_of(sheet.replay(entries_of(sheet.game)))
        assert outcome
        record_result(actor=actor, game=game, outcome=outcome, seen_revision=seen_revision, reason=reason)


def decline_recount(*, actor: User, game: Game, seen_version: int, seen_revision: int) -> None:
    """Let the result stand. The recount comes back only if its totals or the result change."""
    with changing_sheet(actor, game, seen_version) as sheet:
        if sheet.game.revision != seen_revision:
            raise game_changed("stale_result")
        if sheet.game.is_recount_open:
            sheet.game.is_recount_open = False
            sheet.game.save(update_fields=["is_recount_open"])
            sheet.log(DECLINED)
            sheet.locked.occasion.claims_changed()
