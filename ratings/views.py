from collections.abc import Iterator
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from clubs import panels
from clubs.access import visible_club
from clubs.models import Player
from games.models import Game
from ratings.forms import ListForm, ReportForm
from ratings.graph import graph_of
from ratings.models import PROVISIONAL_GAMES, NationalList
from ratings.queries import careers, lists
from ratings.queries.current import found_players
from ratings.queries.explanations import explain
from ratings.queries.national import latest_lists
from ratings.queries.profiles import Profile
from ratings.services.reports import report_result
from web.downloads import Cell, table_download
from web.forms import refusals_on

MOST_FOUND, RIVALS_SHOWN, EVENTS_SHOWN = 20, 5, 10


def as_table(rows: list[lists.ListRow], national: list[NationalList]) -> Iterator[list[Cell]]:
    headings = [_("Rank"), _("Player"), _("Rating"), _("Uncertainty"), _("Change"), _("Games"), _("Last played")]
    yield [*headings, *map(str, national)]
    for row in rows:
        yield [
            row.rank,
            row.name,
            row.rating,
            row.deviation or None,
            row.change,
            row.games,
            row.last_played,
            *row.national,
        ]


@require_safe
def rating_list(request: HttpRequest, slug: str) -> HttpResponse:
    club = visible_club(request, slug)
    form = ListForm(request.GET, club, request.user)
    pool, choice = form.pool, form.choice
    rows = lists.rating_list(pool, request.user, choice) if pool else []
    lists.add_national(rows, national := latest_lists(club, choice.as_of))
    if kind := request.GET.get("download"):
        return table_download(f"{club.slug}-ratings-{choice.as_of or club.today()}", as_table(rows, national), kind)
    context = {
        "club": club,
        "pool": pool,
        "form": form,
        "is_filtered": choice != lists.ListFilter() or bool(form.errors),
        "page": Paginator(rows, 200).get_page(request.GET.get("page")),
        "national": national,
        "movers": lists.movers(pool, request.user, choice) if pool else None,
        "provisional_games": PROVISIONAL_GAMES,
    }
    return render(request, "ratings/list.html", context)


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("search", "").strip()
    context = {"search": text, "players": found_players(request.user, text, MOST_FOUND), "most": MOST_FOUND}
    return render(request, "ratings/search.html", context)


def profile_of(request: HttpRequest, player_id: UUID) -> Profile:
    player = get_object_or_404(Player.objects.visible_to(request.user), pk=player_id)
    return Profile(player, request.user, request.GET.get("pool", ""))


@require_safe
def player(request: HttpRequest, player_id: UUID) -> HttpResponse:
    profile = profile_of(request, player_id)
    context = {
        "player": profile.player,
        "profile": profile,
        "rating": profile.rating,
        "graph": graph_of(profile.changes),
        "page": Paginator(profile.events, EVENTS_SHOWN).get_page(request.GET.get("page")),
        "rivals": careers.rivals(profile.games, profile.rating, RIVALS_SHOWN),
        "panels": panels.PLAYER_PAGE.render(request, profile.player),
    }
    return render(request, "ratings/player.html", context)


@require_safe
def opponents(request: HttpRequest, player_id: UUID) -> HttpResponse:
    profile, text = profile_of(request, player_id), request.GET.get("search", "").strip()
    context = {
        "player": profile.player,
        "search": text,
        "players": [player for player in found_players(request.user, text, MOST_FOUND) if player != profile.player],
        "rivals": [] if text else careers.rivals(profile.games, profile.rating),
    }
    return render(request, "ratings/opponents.html", context)


@require_safe
def head_to_head(request: HttpRequest, player_id: UUID, opponent_id: UUID) -> HttpResponse:
    profile, opponent = profile_of(request, player_id), profile_of(request, opponent_id).player
    rival, games = profile.against(opponent)
    context = {"player": profile.player, "opponent": opponent, "rival": rival, "games": games}
    return render(request, "ratings/head_to_head.html", context)


def change(request: HttpRequest, player_id: UUID, period_id: int) -> HttpResponse:
    why = explain(player_id, period_id, request.user)
    form = ReportForm(request.POST or None, why.games)
    if form.is_valid():
        with refusals_on(form):
            report_result(game=Game.objects.get(pk=form.cleaned_data["game"]), message=form.cleaned_data["message"])
            messages.success(request, _("Thank you. The club's directors will see your report."))
            return redirect(request.path)
    return render(request, "ratings/change.html", {"player": why.rated.player, "why": why, "form": form})
