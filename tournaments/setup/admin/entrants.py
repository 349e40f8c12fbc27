from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from clubs.access import actor_of
from clubs.register import lapsed_members
from tournaments.models import Round, Trait
from tournaments.namesakes import tell_apart
from tournaments.rounds.admin.control import offer_games
from tournaments.scope import directed_tournament, event_page
from tournaments.setup.forms import EnterForm
from tournaments.setup.services.pasting import enter_pasted
from web.forms import refusals_on


def entrants(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    form = EnterForm(request.POST or None, tournament)
    if form.is_valid():
        with refusals_on(form):
            enter_pasted(actor=actor_of(request), **form.cleaned_data)
            offer_games(request, tournament)
            return redirect("admin:entrants", tournament.pk)
    divisions = [
        (division, sorted(division.entrants.select_related("player"), key=lambda entrant: entrant.seeding))
        for division in tournament.divisions.all()
    ]
    tell_apart([entrant for _division, listed in divisions for entrant in listed])
    lapsed = lapsed_members(tournament.club, tournament.starts_on)
    unpublished = tournament.divisions.exclude(rounds__state__in=Round.PUBLIC_STATES)
    is_full = Trait.FIXTURES in tournament.traits and not unpublished.exists() and not form.is_bound
    context = {"lapsed": lapsed, "form": form, "divisions": divisions, "takes_only_stand_ins": is_full}
    return event_page(request, tournament, "setup/admin/entrants", **context)
