from typing import Any

from django import template

from tournaments.models import Round, Tournament

register = template.Library()


@register.inclusion_tag("tournaments/next_round.html")
def next_round(tournament: Tournament) -> dict[str, Any]:
    """ "Round 4 at 13:30", for the first round that has not started."""
    if not tournament.timetable or tournament.finished_at:
        return {}
    waiting = Round.objects.filter(division__tournament=tournament, started_at=None).exclude(state=Round.State.CLOSED)
    number = waiting.values_list("number", flat=True).first()
    at = tournament.time_of(number) if number else None
    is_today = at and at.astimezone(tournament.club.zone).date() == tournament.club.today()
    return {"number": number, "at": at, "format": "H:i" if is_today else "D H:i"}
