"""Print the standings of tournament files: tsh's, .TOU, or a table of results as CSV or a workbook."""

from argparse import ArgumentTypeError
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from text.decoding import CHOOSABLE
from text.limits import LARGEST_UPLOAD
from tilehall.cli.output import FileReport, answer_each, parser_for, refusal
from tournaments.formats.events import Reading, standings
from tournaments.formats.layouts import GAMES, MEANINGS_OF, UNUSED
from tournaments.formats.remarks import FormatError
from tournaments.formats.tables import WIDEST
from tournaments.formats.uploads import read_upload


def read(path: Path, answers: dict[str, str]) -> Reading:
    """A folder, or a `config.tsh`, comes with its `.t` files."""
    paths = [] if path.is_dir() else [path]
    if path.is_dir() or path.name.lower() == "config.tsh":
        folder = path if path.is_dir() else path.parent
        paths = sorted({*paths, *folder.glob("*.[tT]"), *folder.glob("config.tsh")})
    uploads = []
    for source in paths:
        with source.open("rb") as file:
            uploads.append((source.name, file.read(LARGEST_UPLOAD + 1)))
    return read_upload(uploads, answers, today=datetime.now(UTC).date())


def doubt_about(reading: Reading) -> str:
    layout = next(view.layout for view in reading.tables if view.doubts)
    reason = f"line {layout.heading or 1}: it is not plain what the columns mean; say so with --columns"
    guess = ",".join("-" if meaning == UNUSED else meaning.replace(" ", "-") for meaning in layout.meanings)
    return f"{reason} (perhaps --columns={guess})" if layout.kind == GAMES else reason


def other_readings(question: str, options: dict[str, str]) -> str:
    told = {answer: f"{answer}: {sample}" if sample else answer for answer, sample in options.items()}
    kept, *others = list(told)[:4]
    offers = (f"for {told[other]}, add --answer '{question}={other}'" for other in others)
    return "; ".join([f"read as {told[kept]}", *offers])


def column_answers(text: str) -> dict[str, str]:
    meanings = [word.strip().lower().replace("-", " ").strip() or UNUSED for word in text.split(",")]
    if unknown := [meaning for meaning in meanings if meaning not in (UNUSED, *MEANINGS_OF[GAMES])]:
        raise ArgumentTypeError(f"{unknown[0]} is none of {', '.join(MEANINGS_OF[GAMES])}")
    meanings += [UNUSED] * (WIDEST - len(meanings))
    return {"kind": GAMES} | {f"column{number}": meaning for number, meaning in enumerate(meanings, 1)}


def answer(file: str, answers: dict[str, str]) -> FileReport:
    try:
        reading = read(Path(file), answers)
    except (FormatError, OSError) as fault:
        return refusal(file, str(fault), divisions=[])
    asked = [question for question in reading.unanswered if "column" in question]
    if asked or reading.problem:
        return refusal(file, doubt_about(reading) if asked else str(reading.problem), divisions=[])
    if "repair" in reading.unanswered:
        return refusal(file, f"{reading.faults[0]} (--repair offers a way to mend it)", divisions=[])
    if not reading.events:
        return refusal(file, "this is a list of players, with no results", divisions=[])
    warnings = list(map(str, [*reading.notes, *reading.repairs]))
    for question in reading.unanswered:
        if ":" in question or question == "year":
            warnings.append(other_readings(question, reading.questions[question]))
    if "encoding" in reading.questions and not answers["encoding"]:
        options = "; ".join(f"{name}: {sample}" for name, sample in reading.questions["encoding"].items())
        warnings.append(f"the names were read in the first of these encodings; --encoding chooses another ({options})")
    divisions: list[dict[str, Any]] = []
    lines = []
    for event in reading.events:
        for division in event.divisions:
            for person in division.people:
                person.name += f":{person.id}" if person.id else ""  # As the file has it.
            rows = standings(event, division)
            scored = (at for one in division.people for at, entry in one.entries.items() if entry.score is not None)
            facts = {"name": division.name, "players": len(rows), "rounds": max(scored, default=0)}
            facts |= {"event": event.name} if len(reading.events) > 1 else {}
            divisions.append({**facts, "standings": [row._asdict() for row in rows]})
            lines.append(f"{file}: {event.name}, division {division.name}")
            lines += [f"{at:>5} {row.name:<30} {row.wins:>5g} {row.spread:>+6}" for at, row in enumerate(rows, 1)]
    data = {"status": "ok", "divisions": divisions, "reason": None, "warnings": warnings}
    return FileReport(data, "\n".join([*lines, *(f"  Note: {warning}" for warning in warnings)]))


def main(arguments: list[str]) -> int:
    parser = parser_for("standings", __doc__)
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("--encoding", choices=CHOOSABLE, help="of a file that is not UTF-8 or UTF-16")
    parser.add_argument("--repair", action="store_const", const="yes", help="mend rows that disagree, and say how")
    parser.add_argument(
        "--byes", action="store_const", const="byes", dest="dummies", help="turn dummy players into byes"
    )
    parser.add_argument(
        "--columns",
        type=column_answers,
        default={},
        help="what a table's columns mean, with - for one that is not used: round,-,player1,score1,player2,score2",
    )
    parser.add_argument("--heading", metavar="LINE", help="the line of a table's heading, or 0 for none")
    parser.add_argument("--answer", action="append", default=[], metavar="QUESTION=ANSWER", help="as a note suggests")
    options = parser.parse_args(arguments)
    answers = {name: getattr(options, name) or "" for name in ("encoding", "repair", "dummies", "heading")}
    answers |= options.columns | dict(given.rpartition("=")[::2] for given in options.answer)
    return answer_each(options.files, lambda file: answer(file, answers), as_json=options.json)
