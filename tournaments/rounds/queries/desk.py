"""The games that a slip at the desk may be for. They do not depend on the round that the page is showing."""

from typing import Any

from tournaments.models import Round
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.queries.sheets import Table, present_rounds


def tables_at_the_desk(floor: Floor) -> list[Table]:
    """Those of each present round, and of the round before one that has not started. Also any provisional game.

    A slip may still come for each of those, and a game that is listed cannot be mistaken for one of the next round.
    """
    listed, provisional = [], floor.provisional_rounds
    for rounds in floor.divisions:
        present = present_rounds(rounds)
        listed += present
        if present and present[0].state == Round.State.PUBLISHED:
            listed += rounds[: present[0].number - 1][-1:]
    tables = [
        table
        for round_ in floor.rounds
        if round_ in listed or round_.pk in provisional
        for table in floor.sheet(round_).tables
        if (round_ in listed or table.is_provisional) and not table.pairing.is_forfeited
    ]
    return sorted(tables, key=lambda table: (table.pairing.round.number, table.pairing.table))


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
            "revision": table.pairing.game.revision,
            "open": table.is_open,
            "provisional": table.is_provisional,
            "names": [side.entrant.player.full_name for side in table.sides],
            "folded": [side.entrant.player.full_search_name for side in table.sides],
            "scores": [side.score for side in table.sides],
        }
        for table in tables
        if table.pairing.game
    ]
