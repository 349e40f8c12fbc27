from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from series.leagues.queries import with_fixtures
from series.models import League
from tournaments.models import Tournament
from tournaments.rounds.queries.clocks import event_context
from tournaments.rounds.queries.floor import Floor


@require_safe
def league_page(request: HttpRequest, league_id: UUID) -> HttpResponse:
    visible = League.objects.filter(tournament__in=Tournament.objects.visible_to(request.user))
    league = get_object_or_404(visible.select_related("tournament__club"), pk=league_id)
    floor = Floor(league.tournament)
    context = {
        **event_context(floor),
        "league": league,
        "tables": with_fixtures(league, floor),
        "previous": visible.filter(pk=league.previous_id).select_related("tournament").first(),
        "following": visible.filter(previous=league).select_related("tournament").first(),
    }
    return render(request, "series/league.html", context)
