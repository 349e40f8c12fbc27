from typing import Any

from django import template

from tournaments.models import Tournament
from tournaments.places import overfull_notice, unaccepted_holders
from tournaments.scope import directs

register = template.Library()

# The pages from which play is begun, or the event is sent away.
WARNING_PAGES = ("control", "check-in", "venue")


@register.inclusion_tag("tournaments/entries/admin/unaccepted.html", takes_context=True)
def unaccepted_entries(context: template.Context, tournament: Tournament) -> dict[str, Any]:
    """Those who were told that they have a place, and are not among the players yet."""
    request = context["request"]
    if request.resolver_match.url_name not in WARNING_PAGES or tournament.finished_at or tournament.whereabouts:
        return {}
    count = unaccepted_holders(tournament)
    return {"tournament": tournament, "count": count} if count and directs(request, tournament) else {}


@register.simple_tag(takes_context=True)
def over_the_limit(context: template.Context, tournament: Tournament) -> str:
    return overfull_notice(tournament) if tournament.extra_places and directs(context["request"], tournament) else ""
