"""What the file commands' output has in common."""

import json
from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple


class FileReport(NamedTuple):
    data: dict[str, Any]  # The --json line.
    text: str  # The same for people.
    is_fault: bool = False


def refusal(file: str, reason: object, **facts: Any) -> FileReport:
    return FileReport({"status": "invalid", "reason": str(reason), **facts}, f"{file}: {reason}", is_fault=True)


def parser_for(command: str, description: str | None) -> ArgumentParser:
    parser = ArgumentParser(prog=f"tilehall {command}", description=description)
    parser.add_argument("--json", action="store_true", help="print one JSON object a line, and nothing else")
    return parser


def answer_each(files: Iterable[str], answer: Callable[[str], FileReport], *, as_json: bool) -> int:
    """Print an answer for each file, and return the exit status. A bad file is an answer too, and stops nothing."""
    status = 0
    for file in files:
        found = answer(file)
        print(json.dumps({"file": file, **found.data}) if as_json else found.text)
        status |= found.is_fault
    return status
