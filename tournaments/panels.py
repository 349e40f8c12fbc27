from django.http import HttpRequest
from django.template.loader import render_to_string

from clubs import panels
from clubs.models import Club, Player
from tournaments.models import Round, Tournament
from tournaments.queries.rounds import round_sheet

LISTED = 30


def directed_tournaments(request: HttpRequest, club: Club) -> str:
    context = {
        "club": club,
        "unfinished": club.tournaments.filter(finished_at=None),
        "finished": club.tournaments.exclude(finished_at=None)[:LISTED],
    }
    return render_to_string("tournaments/admin/panel.html", context, request)


def public_tournaments(request: HttpRequest, club: Club) -> str:
    tournaments = club.tournaments.visible_to(request.user)[:LISTED]
    return render_to_string("tournaments/panel.html", {"tournaments": tournaments}, request)


def playing_now(request: HttpRequest, player: Player) -> str:
    rounds = Round.objects.filter(
        division__entrants__player=player,
        division__tournament__in=Tournament.objects.visible_to(request.user).filter(finished_at=None),
        state__in=[Round.State.PUBLISHED, Round.State.PLAYING],
    )
    rows = [row for each in rounds[:1] for row in round_sheet(each).by_name() if row["player"] == player]
    return render_to_string("tournaments/playing_now.html", {"rows": rows}, request)


panels.DIRECTOR_HOME.add(10, directed_tournaments)
panels.CLUB_PAGE.add(10, public_tournaments)
panels.PLAYER_PAGE.add(10, playing_now)
