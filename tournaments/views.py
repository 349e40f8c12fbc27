"""The public pages."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from ratings.queries import period_changes
from tournaments.models import Tournament
from tournaments.queries.rounds import round_sheet, rounds_of, running_clock
from tournaments.queries.scorecards import scorecards
from tournaments.queries.standings import standings


def number_in(text: str | None) -> int | None:
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 10 else None


def visible_tournament(request: HttpRequest, tournament_id: UUID) -> Tournament:
    return get_object_or_404(Tournament.objects.visible_to(request.user).select_related("club"), pk=tournament_id)


@require_safe
def version(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    """A bare counter, which gives nothing away, so a private event's screens can poll it too."""
    tournament = get_object_or_404(Tournament.objects.only("version"), pk=tournament_id)
    return HttpResponse(str(tournament.version), content_type="text/plain")


@require_safe
def pairings(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = visible_tournament(request, tournament_id)
    wanted = number_in(request.GET.get("round"))
    published = [[each for each in rounds if each.is_published] for rounds in rounds_of(tournament)]
    shown = [each for rounds in published for each in (rounds[wanted - 1 : wanted] if wanted else rounds[-1:])]
    rows = [row for each in shown for row in round_sheet(each).by_name()]
    context = {
        "tournament": tournament,
        "club": tournament.club,
        "clock": running_clock(tournament),
        "rows": sorted(rows, key=lambda row: row["player"].sort_name),
        "number": max((each.number for each in shown), default=None),
        "numbers": range(1, max(map(len, published)) + 1),
    }
    return render(request, "tournaments/pairings.html", context)


def standings_context(tournament: Tournament) -> dict[str, Any]:
    changes = period_changes(tournament.subject) if tournament.finished_at else {}
    divisions = [
        (division, [(row, changes.get(row.entrant.player_id)) for row in standings(scorecards(division))])
        for division in tournament.divisions.all()
    ]
    context = {"tournament": tournament, "club": tournament.club, "divisions": divisions, "rated": bool(changes)}
    return {**context, "clock": running_clock(tournament)}


@require_safe
def standings_page(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    return render(request, "tournaments/standings.html", standings_context(visible_tournament(request, tournament_id)))
