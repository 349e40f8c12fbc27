from datetime import datetime
from typing import Any

from django import template
from django.utils import timezone
from django.utils.formats import date_format

from clubs.models import Club
from clubs.privacy.masking import shown
from tournaments.models import Division, Round, Tournament
from tournaments.planning.queries.brackets import ended_early
from tournaments.rounds.queries.sheets import rounds_label
from tournaments.snapshot import Snapshot

register = template.Library()


def next_to_start(rounds: list[Round]) -> Round | None:
    """Of one division's rounds, the first that comes after all those that have begun."""
    begun = [round_.number for round_ in rounds if round_.started_at or round_.state == Round.State.CLOSED]
    return next(iter(rounds[max(begun, default=0) :]), None)


def time_format(at: datetime, club: Club) -> str:
    days = (at.astimezone(club.zone).date() - club.today()).days
    # A weekday alone would be read as this week's.
    return "H:i" if not days else "D H:i" if days < 7 else "D H:i, j M"


@register.inclusion_tag("tournaments/rounds/next_round.html")
def next_round(tournament: Tournament, division: Division | None = None) -> dict[str, Any]:
    """A badge such as "Round 4 at 13:30". Divisions that are at different rounds each have their own, by name."""
    if not tournament.timetable or tournament.finished_at:
        return {}
    divisions = Snapshot(tournament, only=division).plans
    coming = list(filter(None, map(next_to_start, divisions)))
    latest = max((round_.number for rounds in divisions for round_ in rounds if round_.is_published), default=0)
    if any(round_.number <= latest and not round_.is_published for round_ in coming):
        # A division that has been left behind may have no more to play.
        ended = ended_early(divisions)
        coming = [round_ for round_ in coming if round_ not in ended]
    # When play runs late, a time that has passed or that falls within the running clock would mislead the hall.
    running = (round_.clock for rounds in divisions for round_ in rounds if round_.state == Round.State.PLAYING)
    ends = {clock.number: clock.ends_at for clock in running if clock}
    badges = []
    for number in sorted({round_.number for round_ in coming}):
        at = tournament.time_of(number)
        if at and at >= max(now := timezone.now(), ends.get(number - 1, now)):
            label = rounds_label([round_ for round_ in coming if round_.number == number], len(divisions))
            badges.append({"label": label, "at": at, "format": time_format(at, tournament.club)})
    return {"badges": badges}


@register.filter
def in_a_line(tournament: Tournament) -> str:
    """When and where it is, and whose."""
    days = " – ".join(date_format(day) for day in sorted({tournament.starts_on, tournament.last_day}))
    return " · ".join(filter(None, [days, shown(tournament, "venue"), tournament.club.name]))
