"""A director's home page, and the club's settings."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from clubs import panels
from clubs.access import actor_of, directed_club, own_club
from clubs.forms import ClubForm, refusals_on
from clubs.models import Club
from clubs.services.clubs import change_club
from clubs.site import page


@page("", "index")
def index(request: HttpRequest) -> HttpResponse:
    clubs = list(Club.objects.staffed_by(request.user))
    if len(clubs) == 1:
        return redirect("admin:club", clubs[0].slug)
    return render(request, "clubs/admin/clubs.html", {"clubs": clubs})


@page("clubs/<slug:slug>/", "club")
def home(request: HttpRequest, slug: str) -> HttpResponse:
    club = own_club(request, slug)
    context = {"club": club, "panels": panels.DIRECTOR_HOME.render(request, club)}
    return render(request, "clubs/admin/home.html", context)


@page("clubs/<slug:slug>/settings/", "club-settings")
def settings(request: HttpRequest, slug: str) -> HttpResponse:
    club = directed_club(request, slug)
    form = ClubForm(request.POST or None, initial={"name": club.name, "time_zone": club.time_zone})
    if form.is_valid():
        with refusals_on(form):
            change_club(actor=actor_of(request), club=club, **form.cleaned_data)
            messages.success(request, _("The settings are saved."))
            return redirect("admin:club-settings", slug)
    return render(request, "clubs/admin/settings.html", {"club": club, "form": form})
