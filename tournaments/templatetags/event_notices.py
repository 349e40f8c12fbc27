from typing import Any

from django import template

from tournaments.models import Tournament
from tournaments.places import overfull_notice, unaccepted_holders
from tournaments.scope import directs
from tournaments.standings.seeding import unrated_notice

register = template.Library()

# The pages from which play is begun, or the event is sent away.
WARNING_PAGES = ("control", "check-in", "venue")
SEEDING_PAGES = ("entrants", "league", "plan", "divisions")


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


@register.simple_tag(takes_context=True)
def who_is_unrated(context: template.Context, tournament: Tournament) -> str:
    """On the pages that show or make the seeding, until play begins."""
    request = context["request"]
    page = request.resolver_match
    is_seeding = page.url_name in SEEDING_PAGES or page.kwargs.get("slug") == "split"
    return (
        unrated_notice(tournament) if is_seeding and directs(request, tournament) and not tournament.has_begun() else ""
    )
