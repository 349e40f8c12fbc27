"""Recording a game move by move."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from clubs.access import actor_of, directed_club, require_director
from clubs.forms import refusals_as_messages, refusals_on
from clubs.models import Club
from clubs.site import page
from games.forms import MoveForm, NewGameForm
from games.models import Game
from games.queries import scoresheet
from games.services.games import start_game
from games.services.moves import record_move, take_back_move


def directed_game(request: HttpRequest, game_id: int) -> Game:
    game = get_object_or_404(Game, pk=game_id, club__in=Club.objects.staffed_by(request.user))
    require_director(actor_of(request), game.club)
    return game


@page("clubs/<slug:slug>/games/new/", "new-game")
def new_game(request: HttpRequest, slug: str) -> HttpResponse:
    club = directed_club(request, slug)
    form = NewGameForm(request.POST or None, club)
    if form.is_valid():
        with refusals_on(form):
            players = [player.pk for player in form.cleaned_data.values() if player]
            game = start_game(actor=actor_of(request), club=club, rules="classic", players=players)
            return redirect("admin:game", game.pk)
    return render(request, "games/admin/new.html", {"club": club, "form": form})


@page("games/<int:game_id>/", "game")
def sheet(request: HttpRequest, game_id: int) -> HttpResponse:
    game = directed_game(request, game_id)
    form = MoveForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            record_move(actor=actor_of(request), game=game, **form.cleaned_data)
            return redirect("admin:game", game.pk)
    return render(request, "games/admin/sheet.html", {"form": form, **scoresheet(game)})


@page("games/<int:game_id>/moves/<int:number>/undo/", "undo-move")
@require_POST
def undo_move(request: HttpRequest, game_id: int, number: int) -> HttpResponse:
    with refusals_as_messages(request):
        take_back_move(actor=actor_of(request), game=directed_game(request, game_id), number=number)
    return redirect("admin:game", game_id)
