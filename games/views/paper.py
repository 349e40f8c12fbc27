"""Typing up a paper sheet. What is typed travels in the address, so a reload keeps it and the board can follow it."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from clubs.links import DeadLink
from clubs.models import User
from games.analysis.boxes import Box
from games.analysis.doubts import DoubtKind
from games.analysis.typing_up import TypedUp, type_up
from games.hosts import setting_of
from games.models import Game
from games.queries.drawing import drawn_board
from games.queries.paper import (
    accepts_link,
    awaits_spelling_check,
    has_too_many_slips,
    paper_lexicon,
    recount_of,
    reverses_result,
    saved_boxes,
    takes_paper,
)
from games.queries.sheets import Sheet, sheet_of
from games.rules.ending import tally
from games.rules.game import GameState
from games.scores import result_line
from games.services.paper import TypedUpAlready, correct_by_recount, decline_recount, store_paper
from games.views.paper_questions import error_question, or_challenged_off, question_for, starter_question, worded
from web.forms import refusals_as_messages
from web.numbers import number_in
from web.refusals import BadInput
from web.slow_work import Busy, slow_work

MOST_BOXES = 160
FEWEST_ROWS = 8
LONGEST_BOX = 80


@never_cache
def linked_paper(request: HttpRequest, game_id: int, signature: str) -> HttpResponse:
    game = get_object_or_404(Game, pk=game_id)
    if not accepts_link(game, signature):
        raise DeadLink
    return serve_paper(request, game, None)


def boxes_in(sent: QueryDict) -> list[Box]:
    typed = dict(sent.items())
    boxes = [
        Box(*(str(typed.get(f"{part}{line}", ""))[:LONGEST_BOX] for part in Box._fields))
        for line in range(1, MOST_BOXES + 1)
    ]
    while boxes and not (boxes[-1].word or boxes[-1].score):
        boxes.pop()
    return boxes


def query_for(boxes: Sequence[Box], game: Game) -> str:
    typed = {f"{part}{line}": text for line, box in enumerate(boxes, 1) for part, text in box._asdict().items() if text}
    shows_racks = {"racks": "on"} if any(box.rack for box in boxes) else {}
    return urlencode({"version": game.sheet_version, **shows_racks, **typed})


def read_slowly(sheet: Sheet, boxes: Sequence[Box], seats: Sequence[int], *, are_totals: bool) -> TypedUp:
    """Raise Busy if other sheets are being read, or this one takes too long."""
    if not boxes:
        return TypedUp(GameState(sheet.rules, len(seats), seats[0]))
    lexicon = paper_lexicon(sheet.game, sheet.rules)
    result = [seat.score for seat in sheet.seats]
    with slow_work() as pause:

        def is_word(word: str) -> bool:
            pause()
            return bool(lexicon and lexicon.has(word, sheet.rules))

        return type_up(sheet.rules, boxes, seats, are_totals, is_word if lexicon else None, result=result, pause=pause)


def save(found: TypedUp, sheet: Sheet, actor: User | None, first_seat: int, seen_version: int | None) -> None:
    if found.error:
        raise BadInput("unreadable_sheet", worded(found.error))
    if found.doubt and found.doubt.kind is DoubtKind.PLACE:
        detail = _("Choose where turn %(line)d lies first.")
        raise BadInput("square_in_doubt", detail % {"line": found.doubt.turn.line})
    if found.doubt:
        detail = _("Answer the question about turn %(line)d first.")
        raise BadInput("turn_in_doubt", detail % {"line": found.doubt.turn.line})
    if not found.state.entries:
        raise BadInput("empty_sheet", _("Type the first turn's word and score."))
    if reverses_result(sheet, found.state):
        raise BadInput("starter_in_doubt", _("Answer the question about who started first."))
    store_paper(
        actor=actor,
        game=sheet.game,
        first_seat=first_seat,
        state=found.state,
        guessed_blanks=found.guessed_blanks,
        guessed_plays=found.guessed_plays,
        written_squares=found.written_squares,
        is_spelling_checked=found.is_spelling_checked,
        seen_version=seen_version,
    )


def serve_paper(request: HttpRequest, game: Game, actor: User | None) -> HttpResponse:
    sheet, sent = sheet_of(game), request.POST or request.GET
    is_settling = "reason" in request.POST or "decline" in request.POST
    boxes, version = boxes_in(sent), number_in(sent.get("version"))
    is_reopened = (boxes or version == game.sheet_version) and not is_settling
    if not takes_paper(game) and not (is_reopened and sheet.state and saved_boxes(game, sheet.state)):
        return saved_page(request, sheet, actor)
    # A sheet that was typed before its event left stays on its page.
    if request.method != "POST" and (setting := setting_of(game)) and setting.is_away:
        return render(request, "games/paper/saved.html", {"sheet": sheet, "club": game.club, "is_away": True})
    count, first = len(sheet.seats), number_in(sent.get("first"), len(sheet.seats) - 1)
    seats = [((game.first_seat if first is None else first) + turn) % count for turn in range(count)]
    if not game.is_from_paper:
        version = game.sheet_version
    try:
        found = read_slowly(sheet, boxes, seats, are_totals="totals" in sent)
    except Busy as busy:
        if request.method != "POST":
            raise
        messages.error(request, _("Not saved yet, because the site is busy. Press Save again."))
        page = typing_page(request, sheet, boxes, seats, None, version)
        page.status_code = busy.status
        return page
    if request.method == "POST":
        with refusals_as_messages(request):
            try:
                save(found, sheet, actor, seats[0], version)
            except TypedUpAlready:
                game.refresh_from_db()
                version = game.sheet_version  # Having been told, they may replace it.
                raise
            return redirect(f"{request.path}?saved")  # The page then forgets the copy that the device kept.
    return typing_page(request, sheet, boxes, seats, found, version)


def typing_page(
    request: HttpRequest,
    sheet: Sheet,
    boxes: list[Box],
    seats: Sequence[int],
    found: TypedUp | None,
    version: int | None,
) -> HttpResponse:
    """With nothing `found`, the page asks for its board itself. `version` is that of the sheet that was seen."""
    sent, count = request.POST or request.GET, len(seats)
    context: dict[str, Any] = {
        "sheet": sheet,
        "game": sheet.game,
        "club": sheet.game.club,
        "result_line": result_line(
            sheet.names, [seat.score for seat in sheet.seats], [seat.place for seat in sheet.seats]
        ),
        "sent": sent,
        "version": version or 0,
        "first": seats[0],
        "names": [sheet.names[seat] for seat in seats],
        "boxes": boxes + [Box()] * (max(FEWEST_ROWS, len(boxes) // count + 2) * count - len(boxes)),
        "most_boxes": MOST_BOXES,
        "has_racks": "racks" in sent,
        "found": found,
    }
    if found:
        doubt = found.doubt
        question = doubt and question_for(doubt, boxes, count, sheet.rules.tile_set, found.points_missing)
        if found.error:
            question = error_question(found.error, boxes)
        elif found.is_certain and reverses_result(sheet, found.state):
            question = starter_question(seats[1], sheet.names[seats[1]])
        question = question and or_challenged_off(question, found, boxes)
        recount = not question and recount_of(sheet, found.state, is_spelling_checked=found.is_spelling_checked)
        context |= {
            "question": question,
            "offers_square": found.error.is_about_board if found.error else doubt and doubt.kind is DoubtKind.PLACE,
            "wrong": question and question.is_about_word and question.line,
            "recount": recount,
            "seats": list(zip(sheet.seats, tally(found.state).totals, strict=True)),
            "uncounted": [sheet.names[seat] for seat in found.state.leftovers()[1]],
        }
    board = drawn_board(sheet.rules, found.state.turns if found else [])
    return render(request, "games/paper/typing.html", context | board)


def settle(request: HttpRequest, game: Game, actor: User) -> None:
    seen = {f"seen_{name}": number_in(request.POST.get(name)) or 0 for name in ("version", "revision")}
    with refusals_as_messages(request):
        if "decline" in request.POST:
            decline_recount(actor=actor, game=game, **seen)
        else:
            correct_by_recount(actor=actor, game=game, reason=request.POST["reason"][:500], **seen)


def saved_page(request: HttpRequest, sheet: Sheet, actor: User | None) -> HttpResponse:
    """The recount of a sheet that is stored, from which a director may correct the result."""
    game = sheet.game
    if not (game.is_from_paper and sheet.state):
        if request.method == "POST":
            messages.error(request, _("Not saved: this game has moves already, or has lost its result."))
        return render(request, "games/paper/saved.html", {"sheet": sheet, "game": game, "club": game.club})
    if request.method == "POST":
        if actor and ("reason" in request.POST or "decline" in request.POST):
            settle(request, game, actor)
        else:
            messages.warning(request, _("Not saved: this game has been typed up already. Here is what was saved."))
        return redirect(request.path)
    boxes = saved_boxes(game, sheet.state)
    has_recount = game.recount or has_too_many_slips(sheet.state)
    context = {
        "sheet": sheet,
        "game": game,
        "club": game.club,
        "actor": actor,
        "is_saved": True,
        "reopen": boxes and f"{request.path}?{query_for(boxes, game)}",
        "is_short": sheet.places is None and not sheet.state.misfits,
        "setting": setting_of(game),
        "recount": has_recount and recount_of(sheet, sheet.state, is_spelling_checked=game.is_spelling_checked),
        "awaits_spelling_check": awaits_spelling_check(game, sheet.rules),
        "is_visible": Game.objects.visible_to(request.user, even_practice=True).filter(pk=game.pk).exists(),
    }
    return render(request, "games/paper/saved.html", context | drawn_board(sheet.rules, sheet.turns))
