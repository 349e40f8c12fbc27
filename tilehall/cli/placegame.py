"""Find the squares of a paper scoresheet: a turn on each line, as WORD SCORE, pass or exchange N."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from games.analysis.layouts import BoardLayout
from games.analysis.paper import PaperError, PaperTurn, read_sheet
from games.analysis.placing import place
from games.gcg.records import LARGEST_FILE
from games.rules.options import Rules
from games.rules.presets import PRESETS
from games.words.lexicons import is_listed
from text.decoding import WINDOWS, decode
from tilehall.cli.output import FileReport, answer_each, parser_for, refusal
from tilehall.cli.word_lists import words_in

MOST_READINGS = 5


def unplaced(file: str, reason: str, line: int | None = None) -> FileReport:
    return refusal(file, reason, readings=[], misadded=[], misspelt=[], error_line=line)


def report_of(file: str, turns: Sequence[PaperTurn], layouts: Sequence[BoardLayout]) -> FileReport:
    """A sheet with a word that cannot be placed is invalid, and its readings stop before that word."""
    best, error = layouts[0], layouts[0].error
    alike = [layout for layout in layouts if len(layout.moves) == len(best.moves)][:MOST_READINGS]
    readings = [[placed.move for placed in layout.moves] for layout in alike]
    placed_turns = list(zip(turns, best.moves, strict=False))
    misadded = [
        {"line": turn.line, "recorded": turn.score, "computed": placed.score}
        for turn, placed in placed_turns
        if placed.slip
    ]
    misspelt: list[dict[str, object]] = [
        {"line": turn.line, "word": turn.text, "probably": " + ".join(map("".join, placed.respelt))}
        for turn, placed in placed_turns
        if placed.respelt
    ]
    lines = [f"{file}: the likeliest of {len(readings)} readings", *(f"  {move}" for move in readings[0])]
    lines += ["  line {line} is probably misadded: {recorded} for {computed}".format(**slip) for slip in misadded]
    lines += ["  line {line} is probably misspelt: {word} for {probably}".format(**slip) for slip in misspelt]
    facts: dict[str, object] = {"status": "ok", "reason": None, "error_line": None, "readings": readings}
    if error:
        misspelt.append({"line": error.line, "word": turns[len(best.moves)].text, "probably": None})
        lines.append(f"  {error}")
        facts |= {"status": "invalid", "reason": str(error), "error_line": error.line}
    return FileReport(facts | {"misadded": misadded, "misspelt": misspelt}, "\n".join(lines), is_fault=bool(error))


def answer(file: str, rules: Rules, is_word: Callable[[str], bool] | None, encoding: str) -> FileReport:
    try:
        with Path(file).open("rb") as source:
            data = source.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            return unplaced(file, "A game file can be at most 1 MB.")
        turns = read_sheet(rules, decode(data, encoding)[0])
        layouts = place(rules, turns, is_word)
    except OSError as error:
        return unplaced(file, f"The file cannot be read: {error.strerror}.")
    except PaperError as error:
        return unplaced(file, str(error), error.line)
    return report_of(file, turns, layouts)


def main(arguments: list[str]) -> int:
    parser = parser_for("placegame", __doc__)
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("--rules", choices=PRESETS, default="classic")
    parser.add_argument(
        "--words", metavar="LIST", help="a word list, by which wrong words and unlikely cross-words are found"
    )
    parser.add_argument("--encoding", choices=WINDOWS, default="", help="if the letters come out wrong")
    options = parser.parse_intermixed_args(arguments)
    rules, is_word = PRESETS[options.rules], None
    if options.words:
        is_word = partial(is_listed, rules=rules, words=words_in(parser, options.words, rules.tile_set))
    return answer_each(options.files, lambda file: answer(file, rules, is_word, options.encoding), as_json=options.json)
