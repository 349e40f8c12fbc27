"""The text of one event, after its nickname."""

import re

from games.gcg.records import GcgEvent
from games.rules.errors import Fault, RulesError

RACK, POINTS = r"\s*(?:([^\s(-]\S*)\s+)?", r"\s+\+?(-?[0-9]{1,6})(?:\s+(-?[0-9]{1,6}))?"
PLAY = re.compile(RACK + r"([0-9]+[A-Za-z]|[A-Za-z][0-9]+)\s+(\S+)" + POINTS + r"(?:\s.*)?")
OTHER = re.compile(RACK + r"()(--?|-[^\s-]+|\(\S+\))" + POINTS + r"\s*")
BARE_EXCHANGE = re.compile(RACK + r"()(-[^\s-]+)()()\s*")
BARRED_TILE, PLAYED_THROUGH = re.compile(r"\|([^|\s]{2,3})\|"), re.compile(r"\(([^()]+)\)")


def read_line(seat: int, text: str) -> GcgEvent:
    if "|" in text:
        text = BARRED_TILE.sub(r"[\1]", text)
    match = PLAY.fullmatch(text) or OTHER.fullmatch(text) or BARE_EXCHANGE.fullmatch(text)
    if match is None:
        raise RulesError(Fault.UNREADABLE_LINE)
    rack, where, what, score, total = match.groups("")
    if where and "(" in what:
        what = PLAYED_THROUGH.sub(r"\1", what)
    elif what in ("(Challenge)", "(CHALLENGE)", "(Time)"):  # (TIME) is four tiles.
        what = what.lower()
    return GcgEvent(seat, rack, where, what, int(score or 0), int(total) if total else None)


def write_line(event: GcgEvent) -> str:
    # Other programs know a withdrawal or a deduction by its minus sign, even when it takes no points.
    takes_points = event.what in ("--", f"({event.rack})")
    score = "-0" if takes_points and not event.score else f"{event.score:+}"
    move = f"{event.where} {event.what}".strip()
    total = "" if event.total is None else f" {event.total}"
    return f"{event.rack} {move} {score}{total}"
