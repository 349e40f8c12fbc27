"""Replay GCG game records and check their scores. Words are not looked up."""

from pathlib import Path
from typing import Any

from games.gcg.guessing import check
from games.gcg.records import LARGEST_FILE, GcgError
from games.rules.tile_sets import TILE_SETS
from text.decoding import WINDOWS
from tilehall.cli.output import FileReport, answer_each, parser_for

NO_ANSWER: dict[str, Any] = {
    "status": "invalid",
    "final_scores": None,
    "plays": None,
    "discrepancies": [],
    "warnings": [],
    "error_line": None,
    "reason": None,
    "code": None,
    "tiles": None,
}


def answer(file: str, tiles: str = "", encoding: str = "") -> FileReport:
    try:
        with Path(file).open("rb") as source:
            data = source.read(65_536)  # Asking for the limit at once would allocate all of it for every file.
            if len(data) == 65_536:
                data += source.read(LARGEST_FILE)
        game = check(data, tiles, encoding)
    except OSError as error:
        reason = f"The file cannot be read: {error.strerror}."
        return FileReport(NO_ANSWER | {"reason": reason, "code": "unreadable_file"}, f"{file}: {reason}", True)
    except GcgError as error:
        facts = {"error_line": error.line, "reason": error.reason, "code": error.cause.code}
        return FileReport(NO_ANSWER | facts, f"{file}: invalid, {error}", True)
    status = "discrepancy" if game.discrepancies else "ok"
    warnings = list(map(str, game.warnings))
    found = {
        "status": status,
        "final_scores": game.totals,
        "plays": game.plays,
        "discrepancies": [slip._asdict() for slip in game.discrepancies],
        "warnings": warnings,
        "tiles": game.rules.tile_set.name,
    }
    lines = [f"{file}: {status}, {'-'.join(map(str, game.totals))} after {game.plays} plays"]
    lines += [
        f"  line {slip.line}: {slip.kind} recorded as {slip.recorded}, computed as {slip.computed}"
        for slip in game.discrepancies
    ]
    lines += [f"  warning, {warning}" for warning in warnings]
    return FileReport(NO_ANSWER | found, "\n".join(lines), status != "ok")


def main(arguments: list[str]) -> int:
    parser = parser_for("checkgame", __doc__)
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("--tiles", choices=TILE_SETS, default="", help="the tile set, if the files do not say")
    parser.add_argument("--encoding", choices=WINDOWS, default="", help="if the letters come out wrong")
    options = parser.parse_intermixed_args(arguments)
    return answer_each(options.files, lambda file: answer(file, options.tiles, options.encoding), as_json=options.json)
