"""A director's home page, and the club's settings."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from clubs import panels
from clubs.access import actor_of, directed_club, own_club
from clubs.forms import ClubForm, NewClubForm
from clubs.models import Club
from clubs.services.clubs import change_club, found_club, may_found
from web.forms import refusals_on
from web.sorting import alphabetical


def index(request: HttpRequest) -> HttpResponse:
    clubs = list(Club.objects.staffed_by(request.user))
    if len(clubs) == 1:
        return redirect("admin:club", clubs[0].slug)
    return own_clubs(request)


def own_clubs(request: HttpRequest) -> HttpResponse:
    actor = actor_of(request)
    form = NewClubForm(request.POST or None) if may_found(actor) else None
    if form and form.is_valid():
        with refusals_on(form):
            return redirect("admin:club-settings", found_club(actor=actor, **form.cleaned_data).slug)
    clubs = sorted(Club.objects.staffed_by(actor), key=lambda club: alphabetical(club.name))
    return render(request, "clubs/admin/clubs.html", {"clubs": clubs, "form": form})


def home(request: HttpRequest, slug: str) -> HttpResponse:
    club = own_club(request, slug)
    context = {"club": club, "panels": panels.DIRECTOR_HOME.render(request, club)}
    return render(request, "clubs/admin/home.html", context)


def settings(request: HttpRequest, slug: str) -> HttpResponse:
    club = directed_club(request, slug)
    form = ClubForm(request.POST or None, initial={**vars(club), "is_private": not club.is_public})
    if form.is_valid():
        with refusals_on(form):
            is_public = not form.cleaned_data.pop("is_private")
            change_club(actor=actor_of(request), club=club, is_public=is_public, **form.cleaned_data)
            messages.success(request, _("The settings are saved."))
            return redirect("admin:club-settings", slug)
    return render(request, "clubs/admin/settings.html", {"club": club, "form": form})
