"""Typing up a paper sheet. What is typed travels in the address, so a reload keeps it and the board can follow it."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from clubs.links import DeadLink
from clubs.models import User
from games.analysis.paper import PaperError
from games.analysis.typing_up import Box, Doubt, TypedUp, type_up
from games.hosts import is_away, setting_of
from games.models import Game
from games.queries.drawing import drawn_board
from games.queries.paper import accepts_link, is_resumed, recount_of, takes_paper, typed_so_far
from games.queries.rules import lexicon_for, lexicon_of
from games.queries.sheets import Sheet, sheet_of
from games.rules.board import NAMES
from games.rules.ending import tally
from games.services.paper import correct_by_recount, store_paper
from web.forms import refusals_as_messages
from web.numbers import number_in
from web.refusals import BadInput

MOST_BOXES = 160
FEWEST_ROWS = 8
LONGEST_BOX = 80
KEPT = ("first", "totals", "racks", *(f"{part}{line}" for line in range(1, MOST_BOXES + 1) for part in Box._fields))


@never_cache
def linked_paper(request: HttpRequest, game_id: int, signature: str) -> HttpResponse:
    game = get_object_or_404(Game, pk=game_id)
    if not accepts_link(game, signature):
        raise DeadLink
    return serve_paper(request, game, None)


def boxes_in(sent: QueryDict) -> list[Box]:
    boxes = [
        Box(*(sent.get(f"{part}{line}", "")[:LONGEST_BOX] for part in Box._fields)) for line in range(1, MOST_BOXES + 1)
    ]
    while boxes and not (boxes[-1].word or boxes[-1].score):
        boxes.pop()
    return boxes


def worded(error: PaperError) -> str:
    return _("Turn %(line)d: %(reason)s") % {"line": error.line, "reason": _(error.sentence) % error.facts}


def options_of(doubt: Doubt) -> list[dict[str, str]]:
    return [
        {"move": option.move, "squares": " ".join(NAMES[square] for square in option.squares)}
        for option in doubt.options
    ]


def save(found: TypedUp, game: Game, actor: User | None, first_seat: int, sent: QueryDict) -> None:
    if found.error:
        raise BadInput("unreadable_sheet", worded(found.error))
    if found.doubt:
        raise BadInput("square_in_doubt", _("Choose where turn %(line)d lies first.") % {"line": found.doubt.line})
    if not found.state.entries:
        raise BadInput("empty_sheet", _("Type the first turn's word and score."))
    boxes = {name: sent.get(name, "")[:LONGEST_BOX] for name in KEPT if sent.get(name)}
    seen = number_in(sent.get("version"))
    store_paper(actor=actor, game=game, first_seat=first_seat, state=found.state, boxes=boxes, seen_version=seen)


def serve_paper(request: HttpRequest, game: Game, actor: User | None) -> HttpResponse:
    sheet, sent = sheet_of(game), request.POST or request.GET
    if not takes_paper(game) and not is_resumed(game, number_in(sent.get("version"))):
        return saved_page(request, sheet, actor)
    if request.method != "POST" and is_away(game):  # A sheet that was typed before it left stays on its page.
        return render(request, "games/paper/saved.html", {"sheet": sheet, "club": game.club, "is_away": True})
    count, first = len(sheet.seats), number_in(sent.get("first"), len(sheet.seats) - 1)
    seats = [((game.first_seat if first is None else first) + turn) % count for turn in range(count)]
    lexicon = lexicon_of(game, sheet.rules) or lexicon_for(game.club, sheet.rules)
    is_word = (lambda word: lexicon.has(word, sheet.rules)) if lexicon else None
    boxes = boxes_in(sent)
    found = type_up(sheet.rules, boxes, seats, "totals" in sent, is_word)
    if request.method == "POST":
        with refusals_as_messages(request):
            save(found, game, actor, seats[0], sent)
            return redirect(request.path)
    boxes += [Box()] * (max(FEWEST_ROWS, len(boxes) // count + 2) * count - len(boxes))
    context: dict[str, Any] = {
        "sheet": sheet,
        "game": game,
        "club": game.club,
        "sent": sent,
        "first": seats[0],
        "names": [sheet.names[seat] for seat in seats],
        "boxes": boxes,
        "most_boxes": MOST_BOXES,
        "has_racks": "racks" in sent,
        "found": found,
        "error": found.error and worded(found.error),
        "options": found.doubt and options_of(found.doubt),
        "recount": recount_of(sheet, found.state),
        "seats": list(zip(sheet.seats, tally(found.state).totals, strict=True)),
        "uncounted": [sheet.names[seat] for seat in found.state.leftovers()[1]],
    }
    return render(request, "games/paper/typing.html", context | drawn_board(sheet.rules, found.state.turns))


def saved_page(request: HttpRequest, sheet: Sheet, actor: User | None) -> HttpResponse:
    """The recount of a sheet that is stored, from which a director may correct the result."""
    game = sheet.game
    if not (game.is_from_paper and sheet.state):
        if request.method == "POST":
            messages.error(request, _("Not saved: this game has moves already, or has lost its result."))
        return render(request, "games/paper/saved.html", {"sheet": sheet, "game": game, "club": game.club})
    if request.method == "POST" and "reason" in request.POST and actor:
        seen = {f"seen_{name}": number_in(request.POST.get(name)) or 0 for name in ("version", "revision")}
        with refusals_as_messages(request):
            correct_by_recount(actor=actor, game=game, reason=request.POST["reason"][:500], **seen)
        return redirect(request.path)
    if request.method == "POST":
        messages.warning(request, _("This game has been typed up already. A director can fix its moves."))
        return redirect(request.path)
    boxes = typed_so_far(game)
    context = {
        "sheet": sheet,
        "game": game,
        "club": game.club,
        "actor": actor,
        "rest": boxes and f"{request.path}?{urlencode({**boxes, 'version': game.sheet_version})}",
        "setting": setting_of(game),
        "recount": recount_of(sheet, sheet.state),
        "is_visible": Game.objects.visible_to(request.user).filter(pk=game.pk).exists(),
    }
    return render(request, "games/paper/saved.html", context | drawn_board(sheet.rules, sheet.turns))
