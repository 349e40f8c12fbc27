"""The check-in tablet's page, reached by a signed link."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache

from tournaments.links import check_tablet_link
from tournaments.models import Tournament
from tournaments.rounds.queries.sheets import by_surname, entrants_of
from tournaments.scope import event_page
from tournaments.setup.services.check_in import check_in
from web.forms import refusals_as_messages
from web.numbers import number_in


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
    checked_in = {entrant.pk: entrant for entrant in entrants if entrant.is_checked_in}
    greeted = checked_in.get(number_in(request.GET.get("greet")) or 0)
    return event_page(request, tournament, "setup/tablet", entrants=entrants, greeted=greeted)
