"""The scoresheet, for a director or for whoever holds the game's link."""

import json
import re
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from clubs.links import DeadLink, Signer
from clubs.models import User
from clubs.privacy.masking import mask_of
from games.hosts import setting_of
from games.models import Game
from games.queries.drawing import drawn_attempt, drawn_board, drawn_play, sheet_rows, unseen_tiles
from games.queries.sheets import Sheet, link_subject, sheet_of, sheet_path
from games.queries.undone import undos_to
from games.rule_descriptions import sentence_for
from games.rules.errors import RulesError
from games.rules.game import COLUMN_TWINS, PLAY, GameState, replay, tidy
from games.rules.tiles import BLANK, TileSet
from games.rules.turns import TurnKind
from games.rules.typed import OldTilesLeftOut, as_entered, typed_play
from games.views.actions import act
from games.views.long_games import limited_if_long
from games.views.public import game_context, gcg_download
from web.addresses import site_address
from web.numbers import number_in
from web.refusals import Refusal, wants_json

UNTIMED_MINUTES = 25


@never_cache
def linked_sheet(request: HttpRequest, game_id: int, signature: str) -> HttpResponse:
    game = get_object_or_404(Game, pk=game_id)
    if not Signer().accepts(signature, *link_subject(game)):
        raise DeadLink
    return serve_sheet(request, game, None)


def serve_sheet(request: HttpRequest, game: Game, actor: User | None) -> HttpResponse:
    if game.file_hash or game.edition:
        return redirect(game)
    if request.method == "POST":
        return answer_action(request, game, actor)
    with limited_if_long(game):
        return sheet_page(request, game, actor)


def sheet_page(request: HttpRequest, game: Game, actor: User | None) -> HttpResponse:
    sheet = sheet_of(game)
    if "gcg" in request.GET or sheet.state is None:
        return gcg_download(sheet)
    state, entries = sheet.state, sheet.state.entries
    setting = setting_of(game)
    is_closed = bool(setting and setting.is_closed and not actor)
    fixing = None if is_closed else number_in(request.GET.get("fix", ""), len(entries))
    if fixing:
        state = replay(sheet.rules, state.seats, game.first_seat, entries[: fixing - 1])
    if "preview" in request.GET:
        return JsonResponse(preview(state, request.GET["preview"][:200]))
    context = game_context(sheet) | state_context(sheet, state)
    context |= {
        "actor": actor,
        "entries": len(entries),
        "rows": sheet_rows(sheet, sheet.state),
        "can_redo": undos_to(game, entries).exists(),
        "is_visible": Game.objects.visible_to(request.user, even_practice=True).filter(pk=game.pk).exists(),
    }
    if is_closed:
        context["phase"] = "closed"
    if fixing:
        old = entries[fixing - 1]
        verb, _space, text = old.move.partition(" ")
        typed = f"{verb} {mask_of(game)(text)}" if verb.lower() == "note" and not actor else retyped(state, old.move)
        context |= {"fixing": fixing, "typed": typed, "announced": old.announced}
    if actor:
        context["link"] = site_address(request) + sheet_path(game)
    return render(request, "games/sheet.html", context)


def answer_action(request: HttpRequest, game: Game, actor: User | None) -> HttpResponse:
    answer: dict[str, Any]
    try:
        with limited_if_long(game):
            answer = {"level": "success", "detail": act(request.POST, game, actor)}
    except Refusal as refusal:
        answer = {"level": "error", "code": refusal.code, "detail": refusal.detail}
        if isinstance(refusal.__cause__, OldTilesLeftOut):
            answer["instead"] = refusal.__cause__.move
    if wants_json(request):
        return JsonResponse(answer)
    if answer["detail"]:
        messages.add_message(request, messages.ERROR if "code" in answer else messages.SUCCESS, answer["detail"])
    return redirect(request.path)


def state_context(sheet: Sheet, state: GameState) -> dict[str, Any]:
    uncounted = state.leftovers()[1]
    seat = uncounted[0] if uncounted else state.to_move
    prompt = _("Tiles left: %(name)s") if uncounted else _("To move: %(name)s")
    challengeable = state.open_play[0] if state.open_play and sheet.rules.challenge != "void" else None
    playing = [(seat, sheet.names[seat]) for seat in state.playing]
    return drawn_board(sheet.rules, state.turns) | {
        "state": state,
        "phase": "counting" if uncounted else "over" if state.ending else "playing",
        "prompt": prompt % {"name": sheet.names[seat]},
        "playing": playing,
        "column_twins": json.dumps(COLUMN_TWINS),
        "challengeable": challengeable,
        "challengers": [choice for choice in playing if challengeable and choice[0] != challengeable.seat],
        "unseen": unseen_tiles(sheet.rules, state.turns),
        "sample_rack": sample_rack(sheet.rules.tile_set),
        "turns_taken": sum(turn.kind in (TurnKind.PLAY, TurnKind.PASS, TurnKind.EXCHANGE) for turn in state.turns),
        "overtime": [state.overtime.get(seat, 0) for seat in range(state.seats)],
        "clock_minutes": sheet.rules.clock_minutes or UNTIMED_MINUTES,
        "is_offered": any(
            claim.scores == sheet.totals for claim in sheet.game.claims.filter(seat=None, author=None, is_open=True)
        ),
    }


def sample_rack(tile_set: TileSet) -> str:
    """For the box that takes leftover tiles: the dearest letter, the commonest, and a blank."""
    dearest = max(tile_set.alphabet, key=lambda letter: tile_set.points[letter])
    commonest = max(tile_set.alphabet, key=lambda letter: tile_set.counts[letter])
    return tile_set.write([dearest, commonest, BLANK])


def retyped(state: GameState, move: str) -> str:
    """A stored move as the box takes it, giving no exchanged tile away."""
    tile_set = state.rules.tile_set
    if re.fullmatch(PLAY, move):
        return typed_play(tile_set, move)
    verb, _space, tiles = move.partition(" ")
    return f"exchange {len(tile_set.split(tiles))}" if verb == "exchange" and not tiles.isdigit() else move


def preview(state: GameState, text: str) -> dict[str, Any]:
    found: dict[str, Any] = {"tiles": []}
    if re.fullmatch(PLAY, tidy(text)) or "+" in text:
        try:
            move = as_entered(state, text)
            found["tiles"] = drawn_attempt(state, move)
            return drawn_play(state, move)
        except OldTilesLeftOut as error:
            return drawn_play(state, as_entered(state, error.move))
        except RulesError as error:
            found["fault"] = sentence_for(error)
    return found
