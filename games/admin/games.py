"""Starting a game, and a director's way into its scoresheet."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.access import actor_of, directed_club, require_director
from clubs.models import Club
from games.forms.games import NewGameForm, OtherEditionForm
from games.models import Game
from games.queries.sheets import sheet_of
from games.services.deleting import delete_game
from games.services.games import record_other_edition, start_game
from games.services.reviews import queue_review
from games.views.paper import serve_paper
from games.views.public import game_context
from games.views.sheet import serve_sheet
from web.forms import refusals_as_messages, refusals_on


def new_game(request: HttpRequest, slug: str) -> HttpResponse:
    club = directed_club(request, slug)
    form = NewGameForm(request.POST or None, club)
    if form.is_valid():
        with refusals_on(form):
            game = start_game(
                actor=actor_of(request),
                club=club,
                rules=form.cleaned_data["rules"],
                players=list(form.taken_seats().values()),
                bonus_squares=form.cleaned_data["bonus_squares"].replace(",", " ").split(),
                game_minutes=form.cleaned_data["game_minutes"] or 0,
            )
            return redirect("admin:game", game.pk)
    return render(request, "games/admin/new.html", {"club": club, "form": form})


def other_edition(request: HttpRequest, slug: str) -> HttpResponse:
    club = directed_club(request, slug)
    form = OtherEditionForm(request.POST or None, club)
    if form.is_valid():
        with refusals_on(form):
            seats = form.taken_seats()
            game = record_other_edition(
                actor=actor_of(request),
                club=club,
                edition=form.cleaned_data["edition"],
                players=list(seats.values()),
                figures=[form.cleaned_data[f"figure{seat}"] for seat in seats],
            )
            return redirect(game)
    return render(request, "games/admin/other.html", {"club": club, "form": form})


def directed_game(request: HttpRequest, game_id: int) -> Game:
    game = get_object_or_404(Game, pk=game_id, club__in=Club.objects.staffed_by(request.user))
    require_director(actor_of(request), game.club)
    return game


def sheet(request: HttpRequest, game_id: int) -> HttpResponse:
    return serve_sheet(request, directed_game(request, game_id), actor_of(request))


def delete(request: HttpRequest, game_id: int) -> HttpResponse:
    game = directed_game(request, game_id)
    if request.method == "POST":
        with refusals_as_messages(request):
            delete_game(actor=actor_of(request), game=game)
            messages.success(request, _("The game was deleted."))
            return redirect("admin:club", game.club.slug)
    return render(request, "games/admin/delete.html", game_context(sheet_of(game)))


def paper(request: HttpRequest, game_id: int) -> HttpResponse:
    return serve_paper(request, directed_game(request, game_id), actor_of(request))


@require_POST
def review(request: HttpRequest, game_id: int) -> HttpResponse:
    """For a game that ended before the club had a word list."""
    game = directed_game(request, game_id)
    queue_review(game)
    return redirect(game)
