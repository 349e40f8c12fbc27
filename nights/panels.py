from datetime import date
from typing import Any
from uuid import UUID

from django.db.models import Max, Q, QuerySet, Sum
from django.http import HttpRequest
from django.template.loader import render_to_string

from clubs.models import Club, Membership
from clubs.privacy.player_data import HOLDINGS
from nights.links import night_path
from nights.models import Attendance
from nights.queries.seasons import season_of, season_table
from nights.queries.tonight import date_of_tonight, games_of, people_of

LISTED, LEADERS = 5, 8


def directed_nights(request: HttpRequest, club: Club) -> str:
    nights = list(club.nights.all()[:LISTED])
    context = {
        "club": club,
        "nights": nights,
        "today": club.today(),
        "has_begun": nights and nights[0].played_on == date_of_tonight(club),
    }
    return render_to_string("nights/admin/panel.html", context, request)


def last_night_and_season(request: HttpRequest, club: Club) -> str:
    if not (nights := list(club.nights.all()[:LISTED])):
        return ""
    # A night that has only just begun has nothing to show yet.
    with_results = club.nights.filter(pk__in=[night.pk for night in nights], games__game__revision__gt=0)
    night = with_results.first() or nights[0]
    season, others = season_of(night), [other for other in nights if other != night]
    games = [game for game in games_of(night) if game.has_result]
    people = [person for person in people_of(night, games) if person.games]
    context = {"club": club, "night": night, "others": others, "games": games, "people": people, "season": season}
    return render_to_string("nights/panel.html", context | {"table": season_table(season)[:LEADERS]}, request)


RECENT_FEES = 10


def fees_panel(request: HttpRequest, member: Membership) -> str:
    came = HOLDINGS["nights"].of(member.player, member.club)
    context = {"recent": came.select_related("night").order_by("-night__played_on")[:RECENT_FEES]}
    return render_to_string("nights/admin/fees.html", context | came.aggregate(total=Sum("fee_paid")), request)


def own_night(request: HttpRequest, member: Membership) -> str:
    """Tonight's game, at this club or at a public one."""
    here_or_public = Q(night__club=member.club) | Q(night__club__is_public=True)
    came = Attendance.objects.filter(here_or_public, player=member.player, night__closed_at=None)
    attendance = came.exclude(state=Attendance.State.GONE).order_by("-night__played_on").first()
    if attendance is None or (night := attendance.night).played_on != date_of_tonight(night.club):
        return ""
    playing = night.games.filter(game__seats__player=member.player, game__seats__place=None).last()
    context = {
        "night": night,
        "link": night_path(night) if night.club == member.club else night.get_absolute_url(),
        "playing": playing,
        "others": playing and playing.game.seats.exclude(player=member.player).select_related("player"),
    }
    return render_to_string("nights/own_night.html", context, request)


def last_nights(club: Club) -> QuerySet[Any, tuple[UUID, date]]:
    return (
        Attendance.objects.filter(night__club=club).order_by().values_list("player").annotate(Max("night__played_on"))
    )
