"""An event's page."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from tournaments.entries.queries.flyer import days_of, fees_on_offer, room_to_enter
from tournaments.models import SignUp, Tournament
from tournaments.places import is_list_held, places_on_offer, unaccepted_holders
from tournaments.scope import event_page, visible_tournament
from tournaments.setup.queries.divisions import divisions_of


def flyer_page(request: HttpRequest, tournament: Tournament, region: str) -> HttpResponse:
    """`region` is the id of the live region. When play starts, the page at the same address fills it instead."""
    divisions = divisions_of(tournament)
    has_begun = tournament.has_begun()
    return event_page(
        request,
        tournament,
        "entries/flyer",
        region=region,
        has_begun=has_begun,
        is_open=tournament.is_open_to_sign_up,
        divisions=divisions,
        has_prizes=bool(tournament.prize_notes) or any(facts.prizes for facts in divisions),
        days=days_of(tournament),
        fees=fees_on_offer(tournament),
        free=places_on_offer(tournament),
        room=room_to_enter(tournament),
        is_held=is_list_held(tournament),
        entered=sum(len(facts.entrants) for facts in divisions),
        # A name is shown only once a director has accepted it, since anyone can type anything.
        unconfirmed=unaccepted_holders(tournament),
        waiting=0 if has_begun else tournament.sign_ups.filter(state=SignUp.State.WAITING).count(),
    )


@require_safe
def about(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    return flyer_page(request, visible_tournament(request, tournament_id), region="about")
