"""The public pages: a club's games, one game step by step, and the word judge."""

from dataclasses import replace
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from clubs.access import visible_club
from games.hosts import setting_of
from games.models import Game
from games.queries.drawing import drawn_board, recount, score_graph, turn_rows, unseen_tiles
from games.queries.paper import takes_paper
from games.queries.reviews import review_state
from games.queries.rules import lexicon_of, lexicons, rules_named, usual_rules
from games.queries.sheets import Sheet, sheet_of
from games.queries.statistics import recorded_games
from games.rule_descriptions import TILE_SET_NAMES, name_of, sentence_for
from games.rules.errors import Fault, RulesError
from games.rules.presets import CLASSIC
from games.rules.tile_sets import TILE_SETS
from games.rules.turns import Turn, TurnKind, totals_after
from games.scores import result_line
from games.views.long_games import limited_if_long
from games.words.lexicons import foreign_letter
from web.downloads import download
from web.numbers import number_in

GAMES_ON_A_PAGE = 50


def gcg_download(sheet: Sheet) -> HttpResponse:
    return download(sheet.gcg_name, "text/plain; charset=utf-8", sheet.as_gcg())


def game_context(sheet: Sheet) -> dict[str, Any]:
    return recount(sheet) | {
        "sheet": sheet,
        "game": sheet.game,
        "club": sheet.game.club,
        "setting": setting_of(sheet.game),
        "rules": sheet.rules,
        "rules_name": name_of(sheet.rules),
        "lexicon": lexicon_of(sheet.game, sheet.rules),
        "rows": turn_rows(sheet),
        "seats": list(zip(sheet.seats, sheet.totals, strict=True)),
        "sheet_line": result_line(sheet.names, sheet.totals, sheet.places),
        "result_line": result_line(
            sheet.names, [seat.score for seat in sheet.seats], [seat.place for seat in sheet.seats]
        ),
    }


@require_safe
def version(request: HttpRequest, game_id: int) -> HttpResponse:
    """A bare counter, which gives nothing away, so a private game's sheet can poll it too."""
    found = get_object_or_404(Game.objects.only("sheet_version", "revision"), pk=game_id)
    return HttpResponse(str(found.sheet_version + found.revision), content_type="text/plain")


def review_context(sheet: Sheet, rows: list[dict[str, Any]], step: int, wanted: int | None) -> dict[str, Any]:
    """The play that is `wanted` is drawn in place of the one that was made."""
    review = review_state(sheet)
    if review["state"] != "done":
        return {"review": review}
    for row, found in zip(rows, review["turns"], strict=True):
        row["unlisted"] = found["unlisted"]
        row["missed_bingo"] = found.get("bingos") and row["turn"].laid < sheet.rules.rack_size
    found = review["turns"][step - 1] if step else {}
    top = found.get("top", [])
    plays = top + [play for play in found.get("bingo_plays", []) if play not in top]
    context = {"review": review, "found": found, "plays": plays, "wanted": wanted}
    context["knows_racks"] = any("top" in turn for turn in review["turns"])
    if wanted is not None and wanted < len(plays):
        instead = Turn(TurnKind.PLAY, sheet.turns[step - 1].seat, new=dict(plays[wanted]["tiles"]))
        context |= drawn_board(sheet.rules, [*sheet.turns[: step - 1], instead])
    return context


@require_safe
def game(request: HttpRequest, game_id: int) -> HttpResponse:
    found = get_object_or_404(Game.objects.visible_to(request.user, even_practice=True), pk=game_id)
    with limited_if_long(found):
        return game_page(request, sheet_of(found))


def game_page(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    if "gcg" in request.GET:
        return gcg_download(sheet)
    if sheet.game.edition:
        return render(request, "games/result.html", game_context(sheet))
    last = len(sheet.turns)
    wanted = number_in(request.GET.get("turn", ""), last)
    step = last if wanted is None else wanted
    turns, context = sheet.turns[:step], game_context(sheet)
    context |= drawn_board(sheet.rules, turns) | {
        "is_visible": True,
        "step": step,
        "last": last,
        "shown": context["rows"][step - 1] if step else None,
        "seats": list(zip(sheet.seats, totals_after(turns, len(sheet.seats)), strict=True)),
        "graph": score_graph(sheet, step),
        "unseen": unseen_tiles(sheet.rules, turns) if sheet.has_ended else None,
    }
    context["takes_paper"] = not sheet.turns and takes_paper(sheet.game)
    if sheet.turns:
        context |= review_context(sheet, context["rows"], step, number_in(request.GET.get("play")))
    return render(request, "games/game.html", context)


@require_safe
def club_games(request: HttpRequest, slug: str) -> HttpResponse:
    club = visible_club(request, slug)
    page = Paginator(recorded_games(request.user).filter(club=club), GAMES_ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "games/games.html", {"club": club, "page": page})


def judge(request: HttpRequest, slug: str) -> HttpResponse:
    """Words are posted so that they stay out of the browser's history."""
    club = visible_club(request, slug)
    choices = {f"{lexicon.tile_set}-{lexicon.digest[:12]}": lexicon for lexicon in lexicons(club)}
    tiles = rules_named(usual_rules(club), club).tile_set.name
    usual = [key for key, lexicon in choices.items() if lexicon.tile_set == tiles]
    # The packaged lists come last, and no club is given one for another language unasked.
    own = next(iter(choices if club.word_lists.exists() else usual), "")
    key = request.GET.get("list", own)
    lexicon = choices.get(key)
    words = request.POST.get("words", "")[:400].replace(",", " ").split()
    context = {
        "club": club,
        "choices": [(key, listed, TILE_SET_NAMES[listed.tile_set]) for key, listed in choices.items()],
        "key": key,
        "usual_tiles": TILE_SET_NAMES[tiles],
        "lacks_usual": not usual,
        "lexicon": lexicon,
        "tiles_name": lexicon and TILE_SET_NAMES[lexicon.tile_set],
    }
    if lexicon and words:
        options = {name: name in request.GET for name in ("plurals", "strict_yo")}
        rules = replace(CLASSIC, tile_set=TILE_SETS[lexicon.tile_set], **options)  # type: ignore[arg-type]
        if letter := foreign_letter(words, rules.tile_set):
            context |= {"typed": " ".join(words), "fault": sentence_for(RulesError(Fault.UNKNOWN_TILE, letter=letter))}
        else:
            context |= {"words": rules.tile_set.upper(" ".join(words)), "is_valid": lexicon.accepts(words, rules)}
    return render(request, "games/judge.html", context)
