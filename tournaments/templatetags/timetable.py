from typing import Any

from django import template
from django.utils.formats import date_format

from tournaments.models import Division, Round, Tournament
from tournaments.planning.queries.brackets import ended_early
from tournaments.rounds.queries.sheets import rounds_of

register = template.Library()


@register.inclusion_tag("tournaments/rounds/next_round.html")
def next_round(tournament: Tournament, division: Division | None = None) -> dict[str, Any]:
    """ "Round 4 at 13:30", for the first round that has not started, in one division or in any."""
    if not tournament.timetable or tournament.finished_at:
        return {}
    rounds = Round.objects.filter(division__tournament=tournament)
    if division:
        rounds = rounds.filter(division=division)
    progress = list(rounds.values_list("division", "number", "state", "started_at"))
    waiting = [(number, owner) for owner, number, state, at in progress if not at and state != Round.State.CLOSED]
    latest = max((number for _division, number, state, _at in progress if state in Round.PUBLIC_STATES), default=0)
    if any(number <= latest and state == Round.State.PLANNED for _division, number, state, _at in progress):
        # A division that has been left behind may have no more to play.
        ended = {round_.division_id for round_ in ended_early(rounds_of(tournament))}
        waiting = [(number, owner) for number, owner in waiting if owner not in ended]
    number = waiting[0][0] if waiting else None
    at = tournament.time_of(number) if number else None
    days = (at.astimezone(tournament.club.zone).date() - tournament.club.today()).days if at else 0
    # A weekday alone would be read as this week's.
    shown = "H:i" if not days else "D H:i" if days < 7 else "D H:i, j M"
    return {"number": number, "at": at, "format": shown}


@register.filter
def in_a_line(tournament: Tournament) -> str:
    """When and where it is, and whose."""
    days = " – ".join(date_format(day) for day in sorted({tournament.starts_on, tournament.last_day}))
    return " · ".join(filter(None, [days, tournament.venue, tournament.club.name]))
