"""The public standings, scorecards, charts and prizes."""

from typing import Any, NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from ratings.models import RatingChange
from tournaments.entries.views.flyer import flyer_page
from tournaments.models import Division, Tournament
from tournaments.namesakes import tell_from_others
from tournaments.rounds.queries.clocks import event_context
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.queries.sheets import entrants_of
from tournaments.scope import visible_tournament
from tournaments.standings.awards import awards, statistics
from tournaments.standings.bracket_notes import standings_notes
from tournaments.standings.charts import cells_of, places_chart, rounds_on, wall_chart
from tournaments.standings.places import Standing, TeamStanding, standings, team_table, totals_shown
from tournaments.standings.progress import progress_label
from tournaments.standings.rating_report import rating_changes
from tournaments.standings.scorecards import shown_scorecards
from web.numbers import number_in


class DivisionStandings(NamedTuple):
    division: Division
    progress: str
    rows: list[tuple[Standing, RatingChange | None]]
    teams: list[TeamStanding]
    notes: list[str]


def standings_context(floor: Floor, after_round: int | None = None) -> dict[str, Any]:
    tournament = floor.tournament
    changes = rating_changes(tournament) if tournament.finished_at and not after_round else {}
    divisions, all_rows = [], {}
    for division in floor.by_division:
        cards = shown_scorecards(division)
        rows = all_rows[division] = standings(cards, after_round)
        with_changes = [(row, changes.get(row.entrant.player_id)) for row in rows]
        progress = progress_label(cards, after_round)
        notes = standings_notes(cards, after_round)
        divisions.append(DivisionStandings(division, progress, with_changes, team_table(division, rows), notes))
    return {
        **event_context(floor),
        "divisions": divisions,
        "rated": bool(changes),
        "totals": totals_shown(all_rows),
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
    cells = cells_of(entrant)
    tell_from_others([entrant, *(cell.opponent for cell in cells if cell.opponent)])
    return render(
        request,
        "tournaments/reports/scorecard.html",
        {**event_context(Floor(tournament)), "entrant": entrant, "cells": cells},
    )


@require_safe
def charts(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    floor = Floor(visible_tournament(request, tournament_id))
    cards = {division: shown_scorecards(division) for division in floor.by_division}
    divisions = [(division, places_chart(own), wall_chart(own, rounds_on(own))) for division, own in cards.items()]
    return render(request, "tournaments/reports/charts.html", {**event_context(floor), "divisions": divisions})


def prizes_context(tournament: Tournament) -> dict[str, Any]:
    cards = {division: shown_scorecards(division) for division in tournament.divisions.all()}
    divisions = [(division, awards(division, own), statistics(division, own)) for division, own in cards.items()]
    return {**event_context(Floor(tournament)), "divisions": divisions}


@require_safe
def prizes(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    return render(
        request, "tournaments/reports/prizes.html", prizes_context(visible_tournament(request, tournament_id))
    )
