"""A player's own page and the check-in tablet, both reached by a signed link."""

from uuid import UUID

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from clubs.forms import answer_in_place, refusals_as_messages, valid
from clubs.numbers import number_in
from games.scores import query_unusual
from tournaments.forms import ClaimForm
from tournaments.links import check_tablet_link, entrant_by_link
from tournaments.models import Entrant, Pairing, Tournament
from tournaments.queries.charts import cells_of
from tournaments.queries.phone import own_games, rounds_without_a_game
from tournaments.queries.rounds import by_surname, entrants_of
from tournaments.services.check_in import check_in
from tournaments.services.phones import claim_result
from tournaments.views.public import event_context


def send_claim(entrant: Entrant, form: ClaimForm) -> None:
    pairing_id = valid(form)["pairing"]
    pairing = Pairing.objects.filter(Q(first=entrant) | Q(second=entrant), pk=pairing_id).first()
    if pairing and form.cleaned_data["confirmed"] != form.confirmation:
        query_unusual(
            [str(entrant), str(pairing.second if pairing.first_id == entrant.pk else pairing.first)], form.scores
        )
    claim_result(entrant=entrant, pairing_id=pairing_id, score=form.scores[0], against=form.scores[1])


@never_cache
def phone(request: HttpRequest, entrant_id: int, signature: str) -> HttpResponse:
    entrant = entrant_by_link(entrant_id, signature)
    if request.method == "POST":
        return answer_in_place(request, lambda: send_claim(entrant, ClaimForm(request.POST)))
    context = {
        **event_context(entrant.division.tournament, entrant.division),
        "entrant": entrant,
        "games": own_games(entrant),
        "unplayed": rounds_without_a_game(entrant),
        "cells": cells_of(entrant),
    }
    return render(request, "tournaments/phone.html", context)


@never_cache
def tablet(request: HttpRequest, tournament_id: UUID, signature: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament.objects.select_related("club"), pk=tournament_id)
    check_tablet_link(tournament, signature)
    entrants = by_surname(tournament)
    if request.method == "POST":
        here = "here" in request.POST
        entrant = get_object_or_404(entrants_of(tournament), pk=number_in(request.POST.get("here" if here else "away")))
        with refusals_as_messages(request):
            check_in(actor=None, entrant=entrant, here=here)
        return redirect(f"{request.path}?greet={entrant.pk}" if here else request.path)
    greeted = entrants_of(tournament).filter(pk=number_in(request.GET.get("greet")) or 0, is_checked_in=True).first()
    context = {"tournament": tournament, "club": tournament.club, "entrants": entrants, "greeted": greeted}
    return render(request, "tournaments/tablet.html", context)
