from typing import Any

from django import template

from tournaments.models import Tournament
from venue.queries import desk_line
from venue.services.desk_news import news_on

register = template.Library()


@register.inclusion_tag("venue/admin/line.html")
def venue_line(tournament: Tournament) -> dict[str, Any]:
    line = desk_line(tournament)
    return {"tournament": tournament, "waiting": news_on(line["loan"]).waiting if line["line"] else 0, **line}
