from django.http import HttpRequest
from django.template.loader import render_to_string

from clubs.access import is_director
from clubs.models import Club
from ratings.models import Period
from ratings.queries.associations import shared_by, shared_with
from ratings.queries.waiting import to_look_at
from series.associations.queries import duplicates_in, histories_waiting, leagues_of

LISTED = 10


def competitions(request: HttpRequest, club: Club) -> str:
    context = {
        "associations": Club.objects.visible_to(request.user).filter(pk__in=shared_with(club).values("club")),
        "all_series": club.series.all()[:LISTED],
        "leagues": leagues_of([club], request.user)[:LISTED],
    }
    return render_to_string("series/panel.html", context, request)


def to_attend_to(request: HttpRequest, club: Club) -> str:
    """Invitations, events that wait for this club's word, and its own that wait for an association's."""
    if not is_director(request.user, club):
        return ""
    held = Period.objects.filter(club=club, is_withdrawn=False).exclude(hold="")
    context = {
        "club": club,
        "is_invited": club.pool_uses.filter(is_accepted=False).exists(),
        "to_approve": to_look_at(club).exclude(hold=Period.Hold.SENT_BACK).count() + len(histories_waiting(club)),
        "history_waits": club.pool_uses.filter(waiting_history__isnull=False).exists(),
        "held": held.order_by("hold", "-played_on")[:LISTED],
    }
    return render_to_string("series/admin/panel.html", context, request)


def duplicates_across(request: HttpRequest, club: Club) -> str:
    if not shared_with(club).exists():
        return ""
    context = {"club": club, "pairs": duplicates_in(club), "is_association": shared_by(club).exists()}
    return render_to_string("series/admin/duplicates.html", context, request)
