from typing import Any

from django import template

from tournaments.models import Tournament
from venue.queries import desk_line

register = template.Library()


@register.inclusion_tag("venue/admin/line.html")
def venue_line(tournament: Tournament) -> dict[str, Any]:
    return {"tournament": tournament, **desk_line(tournament)}
