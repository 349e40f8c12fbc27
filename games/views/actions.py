"""What each of the scoresheet's buttons does."""

from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from clubs.models import User
from games.forms.games import SheetForm
from games.models import Game
from games.queries.rules import lexicon_of
from games.queries.sheets import sheet_of
from games.rules.game import TypedMove
from games.rules.options import Rules
from games.services import moves
from games.services.games import revoke_sheet_link
from web.questions import YES, Question
from web.refusals import BadInput


def act(posted: QueryDict, game: Game, actor: User | None) -> str:
    """Return what to tell the person, if anything."""
    form = SheetForm(posted)
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise BadInput("invalid", f"{form[name].label}: {errors[0]}")
    sent, action, words = form.cleaned_data, posted.get("do", "move"), posted.getlist("word")
    seen: dict[str, Any] = {"actor": actor, "game": game, "seen_version": sent["version"] or 0}
    number, asks = sent["number"] or 1, sent["answer"] != YES
    match action:
        case "replace" | "insert":
            entry = TypedMove(sent["move"], sent["rack"], sent["announced"])
            insert = action == "insert"
            moves.fix_move(**seen, number=number, entry=entry, insert=insert, overruled=sent["overruled"], asks=asks)
        case "remove":
            moves.fix_move(**seen, number=number, entry=None, asks=asks)
        case "undo":
            moves.undo_move(**seen, asks=asks)
        case "redo":
            moves.redo_move(**seen)
        case "recount":
            moves.accept_recount(**seen)
        case "first":
            drawn = moves.choose_first(**seen, seat=sent["seat"])
            names = sheet_of(game).names
            return ", ".join(f"{names[seat]}: {tile}" for seat, tile in drawn)
        case "finish":
            moves.offer_totals(**seen, seen_revision=sent["revision"] or 0, reason=sent["reason"])
        case "judge":
            return verdict(game, words)
        case "revoke" if actor:
            if asks:
                detail = _("The present link will stop working, on every phone that has it.")
                raise Question(detail, {YES: _("Replace this link")})
            revoke_sheet_link(actor=actor, game=game)
        case _:
            facts = {name: sent[name] for name in ("rack", "announced", "overruled")}
            move = move_for(action, sent, words)
            moves.record_move(actor=actor, game=game, number=number, move=move, is_typed=True, asks=asks, **facts)
    return ""


def move_for(action: str, sent: dict[str, Any], words: list[str]) -> str:
    player = "" if sent["seat"] is None else sent["seat"] + 1
    minutes, _colon, seconds = sent["over"].replace(".", ":").partition(":")
    buttons = {
        "pass": "pass",
        "exchange": f"exchange {sent['tiles']}",
        "left": f"left {sent['tiles']}",
        "off": "challenge off",
        "stands": f"challenge stands {len(words) or 1}" + (f" by {player}" if player else ""),
        "resign": f"resign {player}",
        "late": f"late {player}",
        "end": "end",
        "time": f"time {player} {int(minutes or 0) * 60 + int(seconds or 0)}"
        + (" auto" if sent["is_automatic"] else ""),
        "note": f"note {sent['text']}",
    }
    return buttons.get(action) or str(sent["move"])


def verdict(game: Game, words: list[str]) -> str:
    rules = Rules.from_data(game.rules.data)
    lexicon = lexicon_of(game, rules)
    if lexicon is None or not words:
        raise BadInput("nothing_to_judge", _("Choose the words to look up."))
    if lexicon.accepts(words, rules):
        return _("The play is valid in %(list)s.") % {"list": lexicon.name}
    if lexicon.is_advisory:
        detail = _("A word was not found in %(list)s, which has gaps. You may overrule it.")
    else:
        detail = _("The play is not valid in %(list)s.")
    raise BadInput("not_a_word", detail % {"list": lexicon.name})
