from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from tournaments.models import Trait
from tournaments.reports.views.standings import standings_context
from tournaments.rounds.queries.floor import Floor
from tournaments.scope import visible_tournament
from web.addresses import site_address


@require_safe
def room(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    """The projector's page."""
    floor = Floor(visible_tournament(request, tournament_id))
    if Trait.FIXTURES in floor.tournament.traits:
        return redirect("series:league", tournament_id)
    in_play = [sheet for sheet in floor.present_sheets() if sheet.round.is_in_play and not sheet.is_behind]
    # A round with no result yet waits for every table, which is not worth saying.
    untouched = [sheet.round for sheet in in_play if len(sheet.missing) == len(sheet.tables)]
    awaited = floor.by_round(floor.awaited_sheets())
    context = {
        **standings_context(floor),
        "rounds": floor.by_round(in_play),
        "awaited": [same for same in awaited if any(sheet.round not in untouched for sheet in same.sheets)],
        "calm": 0,
        "address": site_address(request),
    }
    return render(request, "tournaments/reports/room.html", context)
