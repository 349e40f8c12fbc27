"""The club's roster."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from clubs.access import actor_of, directed_club
from clubs.forms import MemberForm, NameForm, refusals_on
from clubs.models import Player
from clubs.services.players import add_players, choose_privacy, rename_player
from clubs.site import page


@page("clubs/<slug:slug>/players/", "players")
def roster(request: HttpRequest, slug: str) -> HttpResponse:
    club = directed_club(request, slug)
    form = NameForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            add_players(actor=actor_of(request), club=club, names=[form.cleaned_data["name"]])
            return redirect("admin:players", slug)
    search = request.GET.get("search", "")
    players = Paginator(Player.objects.members_of(club).named_like(search, in_full=True), 200).get_page(
        request.GET.get("page")
    )
    return render(request, "clubs/admin/players.html", {"club": club, "form": form, "page": players, "search": search})


@page("clubs/<slug:slug>/players/<uuid:player_id>/", "player")
def player(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    club = directed_club(request, slug)
    member = get_object_or_404(Player.objects.members_of(club), pk=player_id)
    form = MemberForm(request.POST or None, initial={"name": member.full_name, "privacy": member.privacy})
    if form.is_valid():
        with refusals_on(form):
            rename_player(actor=actor_of(request), club=club, player=member, name=form.cleaned_data["name"])
            choose_privacy(actor=actor_of(request), club=club, player=member, privacy=form.cleaned_data["privacy"])
            return redirect("admin:players", slug)
    return render(request, "clubs/admin/player.html", {"club": club, "player": member, "form": form})
