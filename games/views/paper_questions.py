"""How the typing page words what is wrong or doubtful in a sheet, and what each answer puts in its boxes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games.analysis.boxes import OVERTIME, Box, figure_in
from games.analysis.doubts import Doubt, DoubtKind
from games.analysis.layouts import Placed
from games.analysis.paper import CHALLENGE, PaperError, PaperFault, PaperTurn
from games.analysis.typing_up import TypedUp
from games.rules.board import NAMES, write_start
from games.rules.tiles import TileSet


@dataclass(frozen=True, slots=True)
class Answer:
    label: str
    fills: dict[str, str]  # What it puts in the boxes, by their names.
    squares: str = ""  # The board shows these, and a tap on one gives this answer.

    @property
    def fills_json(self) -> str:
        return json.dumps(self.fills)


@dataclass(frozen=True, slots=True)
class SheetQuestion:
    line: int
    text: str
    answers: list[Answer]
    is_about_word: bool = True


def at_turn(line: int, reason: str) -> str:
    return _("Turn %(line)d: %(reason)s") % {"line": line, "reason": reason}


def worded(error: PaperError) -> str:
    return at_turn(error.line, _(error.sentence) % error.facts)


def asking_again(boxes: Sequence[Box]) -> list[Answer]:
    """A wrong answer can make a later word fail, and the boxes do not show answers."""
    answered = {
        f"{part}{line}": ""
        for line, box in enumerate(boxes, 1)
        for part in ("chosen", "confirmed")
        if getattr(box, part)
    }
    return [Answer(_("Ask me the questions again"), answered)] if answered else []


def error_question(error: PaperError, boxes: Sequence[Box]) -> SheetQuestion:
    may_follow_an_answer = error.is_about_board or error.is_about_supply
    return SheetQuestion(error.line, worded(error), asking_again(boxes[: error.line]) if may_follow_an_answer else [])


def came_off(turn: PaperTurn, boxes: Sequence[Box]) -> Answer:
    fills = {f"word{turn.line}": f"{boxes[turn.line - 1].word.strip()} off"}
    return Answer(_("%(word)s came off") % {"word": turn.text}, fills)


def or_challenged_off(question: SheetQuestion, found: TypedUp, boxes: Sequence[Box]) -> SheetQuestion:
    """The question, with the answer that a play came off. That leads if the result bears it out."""
    if turn := found.probably_off:
        text = _("Was %(word)s challenged off? The result seems to leave out its score. If it stayed, see this:")
        answers = sorted([came_off(turn, boxes), *question.answers], key=lambda answer: not answer.squares)
        otherwise = question.text.removeprefix(at_turn(turn.line, ""))
        return SheetQuestion(turn.line, f"{at_turn(turn.line, text % {'word': turn.text})} {otherwise}", answers)
    if found.doubt and found.doubt.kind is DoubtKind.WORD and found.state.rules.challenge != "void":
        turn, (vouch, *others) = found.doubt.turn, question.answers
        if not (turn.is_withdrawn or turn.words_upheld):
            return replace(question, answers=[vouch, came_off(turn, boxes), *others])
    return question


def or_missing(points: int) -> str:
    told = _("A turn may also be missing: the scores typed are %(points)d short of the result.")
    return f" {told % {'points': points}}" if points else ""


def with_stakes(text: str, doubt: Doubt, missing: int) -> str:
    words = ", ".join(turn.text for turn in doubt.suspects)
    stakes = _("The score of one of these may be misadded, but the sheet alone cannot tell: %(words)s.")
    if len(doubt.suspects) == 1:
        stakes = _("The score of %(words)s may be misadded, but the sheet alone cannot tell.")
    return f"{stakes % {'words': words}}{or_missing(missing)} {text}" if words else text


def placing_answer(line: int, option: Placed, squares: tuple[int, ...]) -> Answer:
    label = f"{option.move} = {option.score}" if option.slip else option.move
    return Answer(label, {f"chosen{line}": option.move}, " ".join(NAMES[square] for square in squares))


def as_typed(option: Placed, turn: PaperTurn, tile_set: TileSet) -> str:
    """The move with only the blanks that the sheet marks."""
    parts = option.move.replace(" ", ":").split("+")
    plays = [f"{part.partition(':')[0]}:{tile_set.write(word)}" for part, word in zip(parts, turn.words, strict=False)]
    return "+".join(plays + parts[len(plays) :]).replace(":", " ", 1)


def overtime_fills(doubt: Doubt, boxes: Sequence[Box], seats: int) -> dict[str, str]:
    """Take the penalty out of the total, and give it a box further down that column."""
    line = doubt.turn.line
    below = range(line + seats, len(boxes) + seats + 1, seats)
    own = next((at for at in below[:-1] if OVERTIME.fullmatch(boxes[at - 1].word.strip())), below[-1])
    total = (figure_in(boxes[line - 1].score, line) or 0) + doubt.penalty
    return {f"score{line}": str(total), f"word{own}": f"time -{doubt.penalty}"}


def starter_question(other_seat: int, other_name: str) -> SheetQuestion:
    text = _(
        "These totals are the result reversed. Did the other player start? If not, ask a director to check the result."
    )
    answer = Answer(_("Yes, %(name)s started") % {"name": other_name}, {"first": str(other_seat)})
    return SheetQuestion(0, text, [answer])


def columns_question(doubt: Doubt, confirm: dict[str, str]) -> SheetQuestion:
    text = _(
        "Some points seem to be in the wrong player's column. If you left out a pass, an exchange or a play that "
        "was challenged off, insert it under the boxes."
    )
    if doubt.gaps:
        where = _("One before turn %(lines)s would give the result.") % {"lines": " / ".join(map(str, doubt.gaps))}
        text = f"{text} {where}"
    return SheetQuestion(doubt.turn.line, text, [Answer(_("No turn is left out"), confirm)], is_about_word=False)


def blank_question(doubt: Doubt, boxes: Sequence[Box], tile_set: TileSet, missing: int) -> SheetQuestion:
    """If it comes back after the blank was denied, no board bears that answer out, so it is not offered again."""
    turn, line, box = doubt.turn, doubt.turn.line, boxes[doubt.turn.line - 1]
    answers = [placing_answer(line, option, option.blanks) for option in doubt.options if option.blanks]
    no_blank = as_typed(doubt.options[0], turn, tile_set)
    if turn.is_confirmed and turn.chosen == no_blank:
        text = _(
            "%(word)s needs a blank that is not marked, or the rest of the sheet does not fit. Tap the tile. "
            "If it had none, check the other words and your earlier answers."
        )
        answers += asking_again(boxes)
    else:
        text = _("Which tile of %(word)s was a blank, if any? Tap the answer, or type ? before its letter.")
        label = _("Only the one I marked") if turn.text != tile_set.upper(turn.text) else _("It had no blank")
        answers.append(Answer(label, {f"chosen{line}": no_blank, f"confirmed{line}": box.contents}))
    text = at_turn(line, text % {"word": turn.text})
    return SheetQuestion(line, with_stakes(text, doubt, missing), answers, is_about_word=False)


def question_for(doubt: Doubt, boxes: Sequence[Box], seats: int, tile_set: TileSet, missing: int) -> SheetQuestion:
    """`missing` are the points of a turn that may have been skipped."""
    turn, line, box = doubt.turn, doubt.turn.line, boxes[doubt.turn.line - 1]
    facts = {"word": turn.text, "score": turn.score, "line": line}
    confirm = {f"confirmed{line}": box.contents}
    match doubt.kind:
        case DoubtKind.SPELLING:
            meant = " + ".join(map(tile_set.write, doubt.options[0].respelt))
            challenge = CHALLENGE.search(" ".join(box.word.split()))
            retyped = " + ".join([meant, *(f"swap {letter}" for letter in turn.swaps)]) + (
                challenge[0] if challenge else ""
            )
            retyped = f"{write_start(*turn.start)} {retyped}" if turn.start else retyped
            text = _("%(word)s may be misspelt. %(meant)s would fit.") % (facts | {"meant": meant})
            text += or_missing(missing)
            answers = [
                Answer(_("Change it to %(word)s") % {"word": meant}, {f"word{line}": retyped}),
                Answer(_("%(word)s is right") % facts, confirm),
            ]
        case DoubtKind.WORD if turn.score is None:  # It was challenged off.
            text = _(PaperFault.NO_PLACE.value) % facts
            answers = [Answer(_("It is as on the sheet"), confirm), *asking_again(boxes[:line])]
        case DoubtKind.WORD:
            answers = [Answer(_("Both are as on the sheet"), confirm), *asking_again(boxes[:line])]
            if missing:
                text = _(
                    "A turn may be missing: the scores typed are %(points)d short of the result, and the board goes "
                    "wrong near turn %(line)d. If none is, check %(word)s and its score."
                )
                return SheetQuestion(line, text % (facts | {"points": missing}), answers, is_about_word=False)
            text = _(PaperFault.NO_SCORE_FITS.value) % facts
        case DoubtKind.UNLISTED:
            words = ", ".join(odd.text for odd in doubt.unlisted)
            text = _("Check the spelling of what is not in the word list: %(words)s.") % {"words": words}
            fills = {f"confirmed{odd.line}": boxes[odd.line - 1].contents for odd in doubt.unlisted}
            return SheetQuestion(line, with_stakes(text, doubt, missing), [Answer(_("The spelling is right"), fills)])
        case DoubtKind.BONUS:
            points = doubt.options[0].slip
            text = _("%(word)s is %(points)d points above what the board gives. Was it challenged?") % (
                facts | {"points": points}
            )
            answers = [
                Answer(_("Yes, and it stood"), {f"word{line}": f"{box.word.strip()} +{points}"}),
                Answer(_("No, it was misadded"), confirm),
            ]
        case DoubtKind.OVERTIME:
            text = _("The total after %(word)s is %(points)d points short. Does it include an overtime penalty?") % (
                facts | {"points": doubt.penalty}
            )
            answers = [
                Answer(_("Yes, it was overtime"), overtime_fills(doubt, boxes, seats)),
                Answer(_("No, it was misadded"), confirm),
            ]
        case DoubtKind.TOTAL:
            written = figure_in(box.score, line) or 0
            totals = {"written": written, "meant": written - doubt.options[0].slip}
            text = _("The total %(written)d may be miscopied. %(meant)d would fit this turn and the player's next.")
            text %= totals
            answers = [
                Answer(_("Change it to %(word)s") % {"word": totals["meant"]}, {f"score{line}": str(totals["meant"])}),
                Answer(_("It is as on the sheet"), confirm),
            ]
        case DoubtKind.WITHDRAWN:
            text = _("%(word)s scored nothing. Was it challenged off?") % facts
            answers = [
                Answer(_("Yes, it came off"), {f"word{line}": f"{box.word.strip()} off"}),
                Answer(_("No, it stayed on the board"), confirm),
            ]
        case DoubtKind.COLUMNS:
            return columns_question(doubt, confirm)
        case DoubtKind.BLANK:
            return blank_question(doubt, boxes, tile_set, missing)
        case DoubtKind.PLACE:
            text = _("Turn %(line)d fits in more than one place. Tap the right one, or type on:") % facts
            answers = [placing_answer(line, option, option.squares) for option in doubt.options]
            return SheetQuestion(line, with_stakes(text, doubt, missing), answers, is_about_word=False)
    return SheetQuestion(line, at_turn(line, text), answers)
