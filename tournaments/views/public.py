"""The public pages."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from clubs.numbers import number_in
from ratings.queries import period_changes
from tournaments.models import Division, Entrant, Tournament
from tournaments.queries.awards import awards, statistics
from tournaments.queries.charts import cells_of, places_chart, rounds_on, wall_chart
from tournaments.queries.clocks import running_clocks
from tournaments.queries.progress import progress_label
from tournaments.queries.rounds import by_round, entrants_of, present_sheets, published_sheets, rounds_of
from tournaments.queries.scorecards import scorecards
from tournaments.queries.standings import standings, team_table

PAGES_A_SECOND = 50  # What a whole field's phones may fetch between them.


def visible_tournament(request: HttpRequest, tournament_id: UUID) -> Tournament:
    return get_object_or_404(Tournament.objects.visible_to(request.user).select_related("club"), pk=tournament_id)


@require_safe
def version(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    """Bare numbers, which give nothing away, so a private event's screens can poll it too."""
    tournament = get_object_or_404(Tournament.objects.only("version", "recent_tables"), pk=tournament_id)
    return HttpResponse(" ".join(map(str, [tournament.version, *tournament.recent_tables])), content_type="text/plain")


def event_context(tournament: Tournament, division: Division | None = None) -> dict[str, Any]:
    calm = Entrant.objects.filter(division__tournament=tournament).count() // PAGES_A_SECOND
    clocks = running_clocks(tournament, division)
    return {"tournament": tournament, "club": tournament.club, "clocks": clocks, "calm": calm}


def published_numbers(tournament: Tournament) -> list[int]:
    return sorted({each.number for rounds in rounds_of(tournament) for each in rounds if each.is_published})


@require_safe
def pairings(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = visible_tournament(request, tournament_id)
    number = number_in(request.GET.get("round"))
    sheets = published_sheets(tournament, number) if number else present_sheets(tournament)
    shown = {sheet.round.number for sheet in sheets}
    context = {
        **event_context(tournament),
        "rounds": by_round(tournament, sheets),
        "number": shown.pop() if len(shown) == 1 else None,
        "numbers": published_numbers(tournament),
    }
    return render(request, "tournaments/pairings.html", context)


def standings_context(tournament: Tournament, after_round: int | None = None) -> dict[str, Any]:
    changes = period_changes(tournament.subject) if tournament.finished_at and not after_round else {}
    divisions = []
    for division in tournament.divisions.all():
        cards = scorecards(division)
        rows = standings(cards, after_round)
        with_changes = [(row, changes.get(row.entrant.player_id)) for row in rows]
        progress = progress_label(division, cards, after_round)
        divisions.append((division, progress, with_changes, team_table(division, rows)))
    return {**event_context(tournament), "divisions": divisions, "rated": bool(changes)}


@require_safe
def standings_page(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament, after_round = visible_tournament(request, tournament_id), number_in(request.GET.get("round"))
    numbers = published_numbers(tournament)
    context = {"numbers": numbers, "number": after_round or max(numbers, default=None)}
    return render(request, "tournaments/standings.html", {**standings_context(tournament, after_round), **context})


@require_safe
def scorecard(request: HttpRequest, tournament_id: UUID, entrant_id: int) -> HttpResponse:
    tournament = visible_tournament(request, tournament_id)
    entrant = get_object_or_404(entrants_of(tournament), pk=entrant_id)
    return render(
        request,
        "tournaments/scorecard.html",
        {**event_context(tournament), "entrant": entrant, "cells": cells_of(entrant)},
    )


@require_safe
def charts(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = visible_tournament(request, tournament_id)
    cards = {division: scorecards(division) for division in tournament.divisions.all()}
    divisions = [(each, places_chart(own), wall_chart(own, rounds_on(own))) for each, own in cards.items()]
    return render(request, "tournaments/charts.html", {**event_context(tournament), "divisions": divisions})


def prizes_context(tournament: Tournament) -> dict[str, Any]:
    cards = {division: scorecards(division) for division in tournament.divisions.all()}
    divisions = [(each, awards(each, own), statistics(each, own)) for each, own in cards.items()]
    return {**event_context(tournament), "divisions": divisions}


@require_safe
def prizes(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    return render(request, "tournaments/prizes.html", prizes_context(visible_tournament(request, tournament_id)))
