from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest
from django.template.loader import render_to_string

from clubs import panels
from clubs.access import is_director
from clubs.models import Club
from games.models import TranscriptEvent


def recorded_games(request: HttpRequest, club: Club) -> str:
    if not is_director(request.user, club):
        return ""
    recorded = Q(host="") | Exists(TranscriptEvent.objects.filter(game=OuterRef("pk")))
    games = club.games.filter(recorded).order_by("-pk").prefetch_related("seats__player")[:8]
    return render_to_string("games/admin/panel.html", {"club": club, "games": games}, request)


panels.DIRECTOR_HOME.add(30, recorded_games)
