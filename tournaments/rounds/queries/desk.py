"""The games that a slip at the desk may be for. They do not depend on the round that the page is showing."""

from typing import Any

from django.db.models import Q

from tournaments.models import Pairing, Round, Tournament
from tournaments.rounds.queries.sheets import Table, present_rounds, rounds_of, tables_of


def tables_at_the_desk(tournament: Tournament) -> list[Table]:
    """Those of each present round, and of the round before one that has not started. Also any provisional game.

    A slip may still come for each of those, and a game that is listed cannot be mistaken for one of the next round.
    """
    listed = []
    for rounds in rounds_of(tournament):
        present = present_rounds(rounds)
        listed += present
        if present and present[0].state == Round.State.PUBLISHED:
            listed += rounds[: present[0].number - 1][-1:]
    pairings = Pairing.objects.filter(round__division__tournament=tournament, is_forfeited=False)
    pairings = pairings.filter(Q(round__in=listed) | Q(game__is_provisional=True))
    return tables_of(pairings.select_related("round").defer("round__paired_from").order_by("round__number", "table"))


def games_for_the_desk(tournament: Tournament) -> list[dict[str, Any]]:
    """What desk.js searches. A round has begun once its clock is started or it has a result."""
    tables = tables_at_the_desk(tournament)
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
