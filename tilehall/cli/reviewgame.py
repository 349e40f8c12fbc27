"""For each turn of a GCG file that has a full rack: the highest score that was there, and the bingos."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from games.analysis.anagrams import Anagrams
from games.analysis.review import known_rack, review
from games.gcg.guessing import check
from games.gcg.records import LARGEST_FILE, GcgError
from games.rules.options import Rules
from games.rules.turns import TurnKind
from tilehall.cli.output import FileReport, answer_each, parser_for, refusal
from tilehall.cli.word_lists import words_in


def answer(file: str, index_for: Callable[[Rules], Anagrams]) -> FileReport:
    try:
        with Path(file).open("rb") as source:
            game = check(source.read(LARGEST_FILE + 1), with_turns=True)
    except (OSError, GcgError) as error:
        return refusal(file, error, turns=[])
    played = [turn for turn in game.turns if turn.kind not in (TurnKind.RESIGNED, TurnKind.LATE)]
    turns, lines = [], [file]
    for line, turn, found in zip(
        game.record.event_lines, played, review(played, game.rules, index_for(game.rules)), strict=False
    ):
        if len(known_rack(turn, game.rules)) == game.rules.rack_size:
            top = found["top"][0] if found["top"] else {"where": "no", "word": "play", "score": 0}
            turns.append({"line": line, "top_score": top["score"], "bingos": found["bingos"]})
            told = (
                f"  line {line}: {turn.rack} scored {turn.score}; highest {top['where']} {top['word']} {top['score']}"
            )
            lines.append(f"{told}; bingos {' '.join(found['bingos'])}" if found["bingos"] else told)
    return FileReport({"status": "ok", "turns": turns, "reason": None}, "\n".join(lines))


def main(arguments: list[str]) -> int:
    parser = parser_for("reviewgame", __doc__)
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("--words", metavar="LIST", required=True, help="a word list: text, gzip or KWG")
    options = parser.parse_intermixed_args(arguments)
    index_for = cache(lambda rules: Anagrams(words_in(parser, options.words, rules.tile_set), rules))
    return answer_each(options.files, lambda file: answer(file, index_for), as_json=options.json)
