from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from clubs import panels
from clubs.models import Club
from nights.queries.player_nights import closed_nights
from ratings.events import KIND_NAMES, PLAYER_EVENTS, POOL_LEFT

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


panels.DIRECTOR_HOME.add(5, directed_nights)
PLAYER_EVENTS.append(closed_nights)
POOL_LEFT.append(lambda club, pool: club.nights.filter(pool=pool).update(pool=None))
KIND_NAMES["night"] = _("Club night")
panels.CLUB_PAGE.add(15, recent_nights)
