"""The games that a slip at the desk may be for. They do not depend on the round that the page is showing."""

from typing import Any

from tournaments.models import Round
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.queries.sheets import RoundSheet, Table


def sheets_at_the_desk(floor: Floor) -> list[RoundSheet]:
    """Those of each present round, and of the round before one that has not started.

    A slip may still come for each of those, and a game that is listed cannot be mistaken for one of the next round.
    """
    sheets = []
    for rounds in floor.plans:
        present = floor.present_sheets_of(rounds)
        sheets += present
        if present and present[0].round.state == Round.State.PUBLISHED:
            sheets += map(floor.sheet, rounds[: present[0].round.number - 1][-1:])
    return sheets


def tables_at_the_desk(floor: Floor) -> list[Table]:
    """The games of those sheets, and any provisional game."""
    listed = [table for sheet in sheets_at_the_desk(floor) for table in sheet.tables]
    unsettled = (floor.sheet(round_) for round_ in floor.rounds if round_.pk in floor.provisional_rounds)
    listed += [table for sheet in unsettled for table in sheet.tables if table.is_provisional]
    tables = {table.pairing.pk: table for table in listed if not table.pairing.is_forfeited}
    return sorted(tables.values(), key=lambda table: (table.pairing.round.number, table.pairing.table))


def players_without_a_game(floor: Floor) -> list[dict[str, Any]]:
    """desk.js searches these too, so that a slip of theirs is not taken for that of someone with a similar name."""
    playing = {side.entrant.pk for table in tables_at_the_desk(floor) for side in table.sides}
    if not playing:
        return []
    others = (entrant for entrant in floor.entrants if entrant.pk not in playing)
    return [{"id": entrant.pk, "name": entrant.full_name, "folded": entrant.folded_name} for entrant in others]


def games_for_the_desk(floor: Floor) -> list[dict[str, Any]]:
    """What desk.js searches. A round has begun once its clock is started or it has a result."""
    tables = tables_at_the_desk(floor)
    begun = {table.pairing.round_id for table in tables if table.has_result or table.pairing.round.started_at}
    return [
        {
            "id": table.pairing.pk,
            "table": table.pairing.table,
            "round": table.pairing.round.number,
            "label": table.pairing.title,
            "begun": table.pairing.round_id in begun,
            "revision": table.revision,
            "open": table.is_open,
            "provisional": table.is_provisional,
            "entrants": [side.entrant.pk for side in table.sides],
            "names": [side.entrant.full_name for side in table.sides],
            "folded": [side.entrant.folded_name for side in table.sides],
            "scores": [side.score for side in table.sides],
        }
        for table in tables
        if table.pairing.game_id
    ]
