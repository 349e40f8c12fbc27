from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from clubs.addresses import site_address
from tournaments.queries.printouts import Wanted, by_name
from tournaments.views.public import standings_context, visible_tournament


@require_safe
def room(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    """The projector's page."""
    tournament = visible_tournament(request, tournament_id)
    pairings = by_name(Wanted(tournament))
    rows = [row for row in pairings["rows"] if row["round"].state != "closed"]
    numbers = sorted({row["round"].number for row in rows})  # Divisions may be out of step.
    context = {
        **standings_context(tournament),
        "rounds": [(number, [row for row in rows if row["round"].number == number]) for number in numbers],
        "missing": sorted(table.pairing.table for sheet in pairings["sheets"] for table in sheet.missing),
        "tables": sum(len(sheet.tables) for sheet in pairings["sheets"]),
        "calm": 0,
        "address": site_address(request),
    }
    return render(request, "tournaments/room.html", context)
