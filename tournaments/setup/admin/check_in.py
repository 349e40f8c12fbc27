from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from clubs.access import actor_of
from clubs.register import lapsed_members
from tournaments.fees import Accounts
from tournaments.links import tablet_path
from tournaments.rounds.queries.sheets import by_surname, entrants_of
from tournaments.scope import event_page, own_tournament
from tournaments.setup.dialogs import WalkIns
from tournaments.setup.services.check_in import check_in
from web.addresses import site_address
from web.forms import refusals_as_messages
from web.numbers import number_in

TICKS: dict[str, dict[str, bool]] = {
    "here": {"here": True},
    "away": {"here": False},
    "paid": {"paid": True},
    "unpaid": {"paid": False},
}


def check_in_page(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = own_tournament(request, tournament_id)
    entrants = by_surname(tournament)
    if request.method == "POST":
        tick, _colon, entrant_id = request.POST.get("tick", "").partition(":")
        entrant = get_object_or_404(entrants_of(tournament), pk=number_in(entrant_id))
        with refusals_as_messages(request):
            check_in(actor=actor_of(request), entrant=entrant, **TICKS.get(tick, {}))
        return redirect(f"{reverse('admin:check-in', args=[tournament.pk])}#entrant{entrant.pk}")
    accounts = Accounts(tournament)
    return event_page(
        request,
        tournament,
        "setup/admin/check_in",
        entrants=accounts.beside(entrants),
        lapsed=lapsed_members(tournament.club, tournament.starts_on),
        missing=sum(not entrant.is_checked_in for entrant in entrants),
        fees=accounts.held,
        form=WalkIns(None, tournament),
        tablet=site_address(request) + tablet_path(tournament),
    )
