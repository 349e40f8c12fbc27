from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.models import Game
from games.queries import scoresheet


@require_safe
def game(request: HttpRequest, game_id: int, signature: str = "") -> HttpResponse:
    game = get_object_or_404(Game.objects.visible_to(request.user), pk=game_id)
    return render(request, "games/game.html", scoresheet(game))
