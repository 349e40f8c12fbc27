from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from clubs.access import actor_of
from clubs.forms import refusals_on
from clubs.site import page
from tournaments.admin.scope import directed_tournament
from tournaments.forms import EnterForm, WithdrawForm
from tournaments.models import Entrant
from tournaments.services.entrants import remove_entrant, withdraw
from tournaments.services.pasting import enter_pasted


@page("tournaments/<uuid:tournament_id>/players/", "entrants")
def entrants(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    form = EnterForm(request.POST or None, tournament)
    if form.is_valid():
        with refusals_on(form):
            enter_pasted(actor=actor_of(request), **form.cleaned_data)
            return redirect("admin:entrants", tournament.pk)
    divisions = [
        (division, sorted(division.entrants.select_related("player"), key=lambda entrant: entrant.seeding))
        for division in tournament.divisions.all()
    ]
    context = {"tournament": tournament, "club": tournament.club, "form": form, "divisions": divisions}
    return render(request, "tournaments/admin/entrants.html", context)


@page("tournaments/<uuid:tournament_id>/players/<int:entrant_id>/leave/", "leave")
def leave(request: HttpRequest, tournament_id: UUID, entrant_id: int) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    entrant = get_object_or_404(Entrant, pk=entrant_id, division__tournament=tournament)
    form = WithdrawForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            if "remove" in request.POST:
                remove_entrant(actor=actor_of(request), entrant=entrant)
            else:
                withdraw(actor=actor_of(request), entrant=entrant, **form.cleaned_data)
            return redirect("admin:entrants", tournament.pk)
    context = {"tournament": tournament, "club": tournament.club, "form": form, "entrant": entrant}
    return render(request, "tournaments/admin/leave.html", context)
