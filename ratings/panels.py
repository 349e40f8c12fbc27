from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string

from clubs.access import is_director
from clubs.models import Club, Membership
from games.hosts import setting_of
from games.scores import scoreline
from ratings.models import Rating, Report
from ratings.queries import lists
from ratings.queries.joining import listed_pool


def top_ratings(request: HttpRequest, club: Club) -> str:
    pool = listed_pool(club)
    rows = lists.ranked(lists.rows_today(pool, lists.shown_for(request.user, club, pool), 10)) if pool else []
    return render_to_string("ratings/panel.html", {"club": club, "rows": rows}, request)


def reported(report: Report) -> tuple[Report, str, str]:
    """A report, its game's names and scores, and the page that corrects them if its event has one."""
    seats, setting = report.game.seats.all(), setting_of(report.game)
    names = (setting.told_apart() if setting else []) or [seat.full_name for seat in seats]
    return report, scoreline(names, [seat.score for seat in seats]), setting.correction_url if setting else ""


def reported_results(request: HttpRequest, club: Club) -> str:
    if not is_director(request.user, club):
        return ""
    reports = Report.objects.filter(game__club=club).select_related("game__period_game__period")
    context = {"club": club, "reports": list(map(reported, reports.prefetch_related("game__seats__player")))}
    return render_to_string("ratings/admin/reports.html", context, request)


def own_rating(request: HttpRequest, member: Membership) -> str:
    rating = Rating.objects.filter(pool=listed_pool(member.club), player=member.player).first()
    return render_to_string("ratings/own_rating.html", {"member": member, "rating": rating}, request)


def ratings_in(club: Club) -> QuerySet[Rating, tuple[UUID, int]]:
    ratings = Rating.objects.filter(pool=listed_pool(club), player__in=club.memberships.values("player"))
    return ratings.values_list("player", "rating")
