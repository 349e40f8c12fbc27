"""The public pairings, and what every live page of an event needs."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from tournaments.entries.views.flyer import flyer_page
from tournaments.models import Tournament, Trait
from tournaments.rounds.queries.clocks import event_context
from tournaments.rounds.queries.floor import Floor
from tournaments.scope import visible_tournament
from web.numbers import number_in


@require_safe
def version(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    """Bare numbers, which give nothing away, so a private event's screens can poll it too."""
    tournament = get_object_or_404(Tournament.objects.only("version", "recent_tables"), pk=tournament_id)
    return HttpResponse(" ".join(map(str, [tournament.version, *tournament.recent_tables])), content_type="text/plain")


@require_safe
def pairings(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = visible_tournament(request, tournament_id)
    floor = Floor(tournament)
    if not (floor.published_numbers or tournament.finished_at):
        return flyer_page(request, tournament, region="pairings")
    number = number_in(request.GET.get("round"))
    if Trait.FIXTURES in tournament.traits:
        return redirect("series:league", tournament.pk)
    sheets = floor.published_sheets(number) if number else floor.present_sheets()
    shown = {sheet.round.number for sheet in sheets}
    context = {
        **event_context(floor),
        "rounds": floor.by_round(sheets),
        "number": shown.pop() if len(shown) == 1 else None,
        "numbers": floor.published_numbers,
    }
    return render(request, "tournaments/reports/pairings.html", context)
