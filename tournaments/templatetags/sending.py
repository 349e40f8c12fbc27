from typing import Any

from django import template

from tournaments.files.queries.federations import changed_since_sent
from tournaments.models import Tournament

register = template.Library()


@register.inclusion_tag("tournaments/files/admin/sent.html")
def sent_for_rating(tournament: Tournament) -> dict[str, Any]:
    """That the event was sent, or a warning that its results have changed since."""
    return {"tournament": tournament, "changed_rounds": changed_since_sent(tournament)}
