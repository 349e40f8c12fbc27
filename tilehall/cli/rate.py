"""Estimate the ratings after one event, given as JSON with `system`, `options`, `players` and `games`."""

from pathlib import Path

from ratings.systems.cases import BadFile, rate_case
from tilehall.cli.output import FileReport, answer_each, parser_for, refusal


def answer(file: str) -> FileReport:
    try:
        ratings = rate_case(Path(file).read_bytes())
    except (BadFile, OSError) as fault:
        return refusal(file, fault)
    lines = [f"{file}: estimated ratings"]
    for player, figures in ratings.items():
        rating = "unrated" if figures["rating"] is None else f"{figures['rating']:.0f}"
        deviation = f" ± {figures['deviation']:.0f}" if "deviation" in figures else ""
        lines.append(f"  {player:<24} {rating:>7}{deviation}")
    return FileReport({"status": "ok", "ratings": ratings}, "\n".join(lines))


def main(arguments: list[str]) -> int:
    parser = parser_for("rate", __doc__)
    parser.add_argument("files", nargs="+", metavar="FILE")
    options = parser.parse_args(arguments)
    return answer_each(options.files, answer, as_json=options.json)
