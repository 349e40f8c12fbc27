from django.db.models import Sum
from django.http import HttpRequest
from django.template.loader import render_to_string

from clubs.models import Club, Membership
from clubs.privacy.player_data import HOLDINGS

LISTED = 5


def directed_nights(request: HttpRequest, club: Club) -> str:
    nights = list(club.nights.all()[:LISTED])
    context = {
        "club": club,
        "nights": nights,
        "today": club.today(),
        "has_begun": nights and nights[0].played_on == club.today(),
    }
    return render_to_string("nights/admin/panel.html", context, request)


def recent_nights(request: HttpRequest, club: Club) -> str:
    return render_to_string("nights/panel.html", {"club": club, "nights": club.nights.all()[:LISTED]}, request)


RECENT_FEES = 10


def fees_panel(request: HttpRequest, member: Membership) -> str:
    came = HOLDINGS["nights"].of(member.player, member.club)
    context = {"recent": came.select_related("night").order_by("-night__played_on")[:RECENT_FEES]}
    return render_to_string("nights/admin/fees.html", context | came.aggregate(total=Sum("fee_paid")), request)
