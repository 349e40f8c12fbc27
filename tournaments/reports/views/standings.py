"""The public standings, scorecards, charts and prizes."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from tournaments.entries.views.flyer import flyer_page
from tournaments.models import Tournament, Trait
from tournaments.namesakes import tell_from_others
from tournaments.rounds.queries.clocks import event_context
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.queries.sheets import entrants_of
from tournaments.scope import visible_tournament
from tournaments.standings.awards import awards, statistics
from tournaments.standings.charts import cells_of, places_chart, rounds_on, wall_chart
from tournaments.standings.places import totals_shown
from tournaments.standings.rating_report import rating_changes
from tournaments.standings.scorecards import cards_of
from tournaments.standings.tables import division_tables
from web.numbers import number_in


def standings_context(floor: Floor, after_round: int | None = None) -> dict[str, Any]:
    tournament, tables = floor.tournament, division_tables(floor, after_round)
    changes = rating_changes(tournament) if tournament.finished_at and not after_round else {}
    return {
        **event_context(floor),
        "divisions": tables,
        "changes": changes,
        "totals": totals_shown(floor, {table.division: table.rows for table in tables}),
    }


@require_safe
def standings_page(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    floor, after_round = Floor(visible_tournament(request, tournament_id)), number_in(request.GET.get("round"))
    if not (numbers := floor.published_numbers):  # Until then everyone would be first, on no wins.
        return flyer_page(request, floor.tournament, region="standings")
    context = {**standings_context(floor, after_round), "numbers": numbers, "number": after_round or numbers[-1]}
    return render(request, "tournaments/reports/standings.html", context)


@require_safe
def scorecard(request: HttpRequest, tournament_id: UUID, entrant_id: int) -> HttpResponse:
    tournament = visible_tournament(request, tournament_id)
    entrant = get_object_or_404(entrants_of(tournament), pk=entrant_id)
    floor = Floor(tournament)
    tell_from_others([entrant])
    context = {**event_context(floor), "entrant": entrant, "cells": cells_of(floor, entrant)}
    return render(request, "tournaments/reports/scorecard.html", context)


@require_safe
def charts(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    floor = Floor(visible_tournament(request, tournament_id))
    if Trait.FIXTURES in floor.tournament.traits:
        return redirect("series:league", tournament_id)
    cards = {division: cards_of(floor, division) for division in floor.divisions}
    divisions = [(division, places_chart(own), wall_chart(own, rounds_on(own))) for division, own in cards.items()]
    return render(request, "tournaments/reports/charts.html", {**event_context(floor), "divisions": divisions})


def prizes_context(tournament: Tournament) -> dict[str, Any]:
    floor = Floor(tournament)
    divisions = [(division, awards(floor, division), statistics(floor, division)) for division in floor.divisions]
    return {**event_context(floor), "divisions": divisions}


@require_safe
def prizes(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    return render(
        request, "tournaments/reports/prizes.html", prizes_context(visible_tournament(request, tournament_id))
    )
