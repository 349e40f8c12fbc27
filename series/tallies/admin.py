from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from clubs.access import actor_of, directed_club
from series.associations.queries import leagues_of
from series.tallies import services
from series.tallies.forms import IncludeEventForm, SeriesForm, WeightsForm
from series.tallies.queries import events_of
from web.forms import refusals_as_messages, refusals_on


def competitions(request: HttpRequest, slug: str) -> HttpResponse:
    club = directed_club(request, slug)
    form = SeriesForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            series = services.create_series(actor=actor_of(request), club=club, **form.cleaned_data)
            return redirect("admin:series", slug, series.pk)
    context = {"club": club, "form": form, "all_series": club.series.all(), "leagues": leagues_of([club], request.user)}
    return render(request, "series/admin/competitions.html", context)


def one_series(request: HttpRequest, slug: str, series_id: UUID) -> HttpResponse:
    club = directed_club(request, slug)
    series, asked = get_object_or_404(club.series, pk=series_id), request.POST.get("do", "")
    by: dict[str, Any] = {"actor": actor_of(request), "series": series}
    sent, events = {asked: request.POST}, events_of(series, request.user).prefetch_related("tournament__divisions")
    if "delete" in request.POST:
        with refusals_as_messages(request):
            services.delete_series(**by)
        return redirect("admin:competitions", slug)
    if "remove" in request.POST:
        for event in events:
            if str(event.pk) == request.POST["remove"]:
                with refusals_as_messages(request):
                    services.remove_event(**by, tournament=event.tournament_id)
        return redirect(request.path)
    settings = SeriesForm(sent.get("settings"), initial={**vars(series), "points": " ".join(series.points)})
    include = IncludeEventForm(sent.get("include"), series)
    weights = [WeightsForm(sent.get(f"event{event.pk}"), event) for event in events]
    if form := next((form for form in (settings, include, *weights) if form.is_valid()), None):
        with refusals_on(form):
            if isinstance(form, WeightsForm):
                services.include_event(**by, **form.arguments())
            elif form is include:
                services.include_event(**by, **form.cleaned_data | {"tournament": form.cleaned_data["tournament"].pk})
            else:
                services.change_series(**by, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(request.path)
    context = {"club": club, "series": series, "settings": settings, "include": include, "weights": weights}
    return render(request, "series/admin/series.html", context)
