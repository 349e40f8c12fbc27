"""The public pairings, and what every live page of an event needs."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from tournaments.entries.views.flyer import flyer_page
from tournaments.models import Division, Entrant, Round, Tournament
from tournaments.rounds.queries.clocks import running_clocks
from tournaments.rounds.queries.sheets import by_round, present_sheets, published_sheets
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
    if not tournament.has_begun():
        return flyer_page(request, tournament, region="pairings")
    number = number_in(request.GET.get("round"))
    if tournament.is_league and not number:
        return redirect("series:league", tournament.pk)
    sheets = published_sheets(tournament, number) if number else present_sheets(tournament)
    shown = {sheet.round.number for sheet in sheets}
    context = {
        **event_context(tournament),
        "rounds": by_round(tournament, sheets),
        "number": shown.pop() if len(shown) == 1 else None,
        "numbers": published_numbers(tournament),
    }
    return render(request, "tournaments/rounds/pairings.html", context)


PAGES_A_SECOND = 50  # What a whole field's phones may fetch between them.


def event_context(tournament: Tournament, division: Division | None = None) -> dict[str, Any]:
    calm = Entrant.objects.filter(division__tournament=tournament).count() // PAGES_A_SECOND
    clocks = running_clocks(tournament, division)
    return {"tournament": tournament, "club": tournament.club, "clocks": clocks, "calm": calm}


def published_numbers(tournament: Tournament) -> list[int]:
    published = Round.objects.filter(division__tournament=tournament, state__in=Round.PUBLIC_STATES)
    return sorted(set(published.values_list("number", flat=True)))
