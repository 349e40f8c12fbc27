from typing import Any

from django import template
from django.db.models import UUIDField

from tournaments.models import SignUp, Tournament
from tournaments.places import overfull_notice
from tournaments.scope import directs
from web.prepared import Prepared

register = template.Library()

# The pages from which play is begun, or the event is sent away.
WARNING_PAGES = ("control", "check-in", "venue")
PLACED = Prepared(
    lambda event: SignUp.objects.filter(tournament=event, state=SignUp.State.PLACED).values_list("pk"), UUIDField
)


@register.inclusion_tag("tournaments/entries/admin/unaccepted.html", takes_context=True)
def unaccepted_entries(context: template.Context, tournament: Tournament) -> dict[str, Any]:
    """Those who were told that they have a place, and are not among the players yet."""
    request = context["request"]
    if request.resolver_match.url_name not in WARNING_PAGES or tournament.finished_at or tournament.whereabouts:
        return {}
    count = len(PLACED(tournament.pk))
    return {"tournament": tournament, "count": count} if count and directs(request, tournament) else {}


@register.simple_tag(takes_context=True)
def over_the_limit(context: template.Context, tournament: Tournament) -> str:
    return overfull_notice(tournament) if tournament.extra_places and directs(context["request"], tournament) else ""
