"""Resignations and losses on time. GCG has no line for them, so they travel as notes that people can read too."""

from collections.abc import Sequence

from games.gcg.records import Competitor, Departure, GcgRecord
from games.rules.turns import TurnKind

ENDINGS = {TurnKind.RESIGNED: " resigned.", TurnKind.LATE: " ran out of time."}


def clear_name(players: Sequence[Competitor], seat: int) -> str:
    """The full name, or the nickname where that is missing or shared."""
    name = players[seat].name
    is_clear = name and sum(player.name == name for player in players) == 1
    return name if is_clear else players[seat].nickname


def remark(players: Sequence[Competitor], seat: int, how: TurnKind) -> str:
    return clear_name(players, seat) + ENDINGS[how]


def take_departures(record: GcgRecord) -> None:
    """Turn such notes into departures, unless the player goes on to move."""
    seats = range(len(record.players))
    for after, note in list(record.notes.items()):
        if ENDINGS[TurnKind.RESIGNED] not in note and ENDINGS[TurnKind.LATE] not in note:
            continue
        still_in = {event.seat for event in record.events[after:] if event.what != "(time)"}
        remarks = {remark(record.players, seat, how): (seat, how) for seat in seats for how in ENDINGS}
        kept = []
        for line in note.split("\n"):
            gone = {departure.seat for departure in record.departures}
            if line in remarks and remarks[line][0] not in still_in | gone and len(gone) < len(seats) - 1:
                record.departures.append(Departure(after, *remarks[line]))
            else:
                kept.append(line)
        record.notes[after] = "\n".join(kept)
        if not kept:
            del record.notes[after]
