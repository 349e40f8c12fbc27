from django.http import HttpRequest
from django.template.loader import render_to_string

from clubs.access import is_director
from clubs.models import Club, Player
from games.models import Game, Highlights
from games.queries.paper import recounts_to_settle
from games.queries.statistics import highlights_of, most_bingos, recorded_games, summary


def games_to_direct(request: HttpRequest, club: Club) -> str:
    if not is_director(request.user, club):
        return ""
    games = recorded_games(request.user).filter(club=club)[:8]
    return render_to_string("games/admin/panel.html", {"club": club, "games": games}, request)


def open_recounts(request: HttpRequest, club: Club) -> str:
    if not is_director(request.user, club):
        return ""
    return render_to_string("games/admin/recounts.html", {"recounts": recounts_to_settle(club.games.all())}, request)


def club_highlights(request: HttpRequest, club: Club) -> str:
    visible = Game.objects.visible_to(request.user).filter(club=club)
    highlights = Highlights.objects.filter(seat__game__in=visible)
    games = recorded_games(request.user).filter(club=club)[:5]
    context = {"club": club, "games": games, "leaders": most_bingos(highlights), **summary(highlights)}
    return render_to_string("games/panel.html", context, request)


def player_highlights(request: HttpRequest, player: Player) -> str:
    figures = summary(highlights_of(player, request.user))
    games = list(recorded_games(request.user).filter(seats__player=player)[:10])
    if not (
        games
        or figures["counted"]
        or figures["best"]
        or player.seats.filter(place__isnull=False, game__is_practice=False).exists()
    ):
        return ""
    return render_to_string("games/panel.html", {"games": games, "player": player, **figures}, request)
