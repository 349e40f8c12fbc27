"""Say how well rating systems predict a history: a table with date, event, division, round, players and scores."""

from argparse import Namespace
from datetime import date
from pathlib import Path

from ratings.systems.backtest import Prediction, forecasts, score
from ratings.systems.catalogue import DEFAULT, SYSTEMS
from ratings.systems.tilehall import chances_of
from tilehall.cli.output import FileReport, answer_each, parser_for, refusal
from tournaments.formats.history import read_history
from tournaments.formats.remarks import FormatError


def write_predictions(path: Path, made: list[Prediction]) -> None:
    rows = sorted(
        (game.id, chance)
        for event, log_odds in made
        for game, chance in zip(event.games, chances_of(log_odds).tolist(), strict=True)
    )
    path.write_text("p1_wins\n" + "".join(f"{chance:.9f}\n" for _row, chance in rows))


def answer(file: str, options: Namespace) -> FileReport:
    # Predictions are one system's, so asking for them runs only that one.
    names = [options.system or DEFAULT] if options.system or options.predictions else list(SYSTEMS)
    scores = {}
    try:
        events = read_history(Path(file).read_bytes(), options.dates)
        for name in names:
            made = list(forecasts(SYSTEMS[name], events))
            if options.predictions:
                write_predictions(options.predictions, made)
            if scored := score(made, options.since.toordinal()):
                scores[name] = scored
    except (FormatError, OSError) as fault:
        return refusal(file, fault)
    games = scores[names[0]].games if scores else 0
    lines = [f"{file}: {games:,} games scored. Lower is better; a coin's log-loss is 0.6931."]
    for name, merit in sorted(scores.items(), key=lambda entry: entry[1].log_loss):
        called = "" if merit.accuracy is None else f"  winners called {merit.accuracy:.1%}"
        lines.append(f"  {name:<9} log-loss {merit.log_loss:.4f}  Brier {merit.brier:.4f}{called}")
    systems = {name: merit._asdict() for name, merit in scores.items()}
    return FileReport({"status": "ok", "games": games, "systems": systems}, "\n".join(lines))


def main(arguments: list[str]) -> int:
    parser = parser_for("backtest", __doc__)
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("--system", choices=SYSTEMS, help="only this one")
    parser.add_argument(
        "--from", dest="since", type=date.fromisoformat, default=date.min, metavar="DATE", help="merit from this date"
    )
    parser.add_argument("--dates", choices=("dmy", "mdy"), default="", help="if 01/02/2024 could be either day")
    parser.add_argument("--predictions", type=Path, metavar="OUT", help="write each row's p1_wins to this CSV file")
    options = parser.parse_args(arguments)
    if options.predictions and options.predictions.resolve() == Path(options.file).resolve():
        parser.error("--predictions would overwrite the history")
    return answer_each([options.file], lambda file: answer(file, options), as_json=options.json)
