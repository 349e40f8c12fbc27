from collections.abc import Iterator
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from series.models import Series, SeriesEvent
from series.tallies.queries import SeriesRow, events_of, in_category, series_table
from web.downloads import Cell, table_download
from web.sorting import alphabetical


def as_table(events: list[SeriesEvent], rows: list[SeriesRow]) -> Iterator[list[Cell]]:
    yield [
        _("Rank"),
        _("Player"),
        _("Category"),
        _("Points"),
        *(event.tournament.name for event in events),
        _("Not counted"),
    ]
    for row in rows:
        earned = {earning.division.tournament_id: float(earning.points) for earning in row.earnings}
        yield [
            row.rank,
            row.name,
            row.category,
            float(row.points),
            *(earned.get(event.tournament_id) for event in events),
            "; ".join(earning.division.tournament.name for earning in row.earnings if not earning.counts),
        ]


@require_safe
def series_page(request: HttpRequest, series_id: UUID) -> HttpResponse:
    series = get_object_or_404(Series.objects.visible_to(request.user).select_related("club"), pk=series_id)
    events, category = list(events_of(series, request.user)), request.GET.get("category", "")
    everyone = series_table(series, events)
    rows = in_category(everyone, category)
    if kind := request.GET.get("download"):
        return table_download(f"{series.club.slug}-series", as_table(events, rows), kind)
    context = {
        "club": series.club,
        "series": series,
        "events": events,
        "left_out": series.events.count() - len(events),
        "category": category,
        "categories": sorted({row.category for row in everyone} - {""}, key=alphabetical),
        "last_qualifier": next((row for row in reversed(rows) if row.qualifies), None),
        "page": Paginator(rows, 100).get_page(request.GET.get("page")),
    }
    return render(request, "series/series.html", context)
