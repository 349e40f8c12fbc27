"""A player's own page, reached by a signed link."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from games.scores import query_unusual
from tournaments.links import entrant_by_link
from tournaments.models import Entrant, Pairing
from tournaments.namesakes import tell_from_others
from tournaments.rounds.forms import ClaimForm
from tournaments.rounds.queries.clocks import event_context
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.queries.old_slips import query_old_slip
from tournaments.rounds.queries.phone import (
    earlier_games,
    games_to_see,
    games_to_type_up,
    own_games,
    refused_claims,
    rounds_without_a_game,
)
from tournaments.rounds.services.phones import claim_result
from tournaments.standings.charts import cells_of
from web.forms import answer_in_place, valid


def send_claim(entrant: Entrant, form: ClaimForm) -> None:
    pairing_id = valid(form)["pairing"]
    pairing = Pairing.objects.filter(Q(first=entrant) | Q(second=entrant), pk=pairing_id).first()
    if pairing and not form.is_confirmed:
        query_unusual(
            [str(entrant), str(pairing.second if pairing.first_id == entrant.pk else pairing.first)], form.scores
        )
        query_old_slip(entrant.division.tournament, pairing, form.scores)
    claim_result(
        entrant=entrant,
        pairing_id=pairing_id,
        score=form.scores[0],
        against=form.scores[1],
        played_on=form.cleaned_data["played_on"],
    )


@never_cache
def phone(request: HttpRequest, entrant_id: int, signature: str) -> HttpResponse:
    entrant = entrant_by_link(entrant_id, signature)
    if request.method == "POST":
        return answer_in_place(request, lambda: send_claim(entrant, ClaimForm(request.POST)))
    floor = Floor(entrant.division.tournament, only=entrant.division)
    games = own_games(floor, entrant)
    tell_from_others([entrant])
    context = {
        **event_context(floor),
        "entrant": entrant,
        "games": games,
        "earlier": earlier_games(floor, entrant, games),
        "refused": refused_claims(entrant),
        "unplayed": rounds_without_a_game(floor, entrant),
        "to_type_up": games_to_type_up(entrant),
        "to_see": games_to_see(entrant),
        "cells": cells_of(floor, entrant),
    }
    return render(request, "tournaments/rounds/phone.html", context)
