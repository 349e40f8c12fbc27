from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from clubs import panels
from clubs.models import Club, Player
from ratings import queries
from ratings.models import PROVISIONAL_GAMES

MOST_FOUND = 50


@require_safe
def rating_list(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club.objects.visible_to(request.user), slug=slug)
    page = Paginator(queries.rating_list(club), 200).get_page(request.GET.get("page"))
    return render(request, "ratings/list.html", {"club": club, "page": page, "provisional_games": PROVISIONAL_GAMES})


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("search", "").strip()
    players = queries.rated_players(request.user, text)[:MOST_FOUND] if text else None
    return render(request, "ratings/search.html", {"search": text, "players": players})


@require_safe
def player(request: HttpRequest, player_id: UUID) -> HttpResponse:
    player = get_object_or_404(Player.objects.visible_to(request.user), pk=player_id)
    rating = queries.visible_ratings(request.user).filter(player=player).select_related("pool__club").first()
    changes = player.rating_changes.filter(period__pool=rating.pool_id if rating else None)
    context = {
        "player": player,
        "clubs": Club.objects.visible_to(request.user).filter(memberships__player=player),
        "rating": rating,
        "rank": queries.rank_of(rating) if rating and rating.games else None,
        "career": queries.career(player, request.user),
        "changes": changes.select_related("period").order_by("-period__played_on", "-period_id"),
        "panels": panels.PLAYER_PAGE.render(request, player),
    }
    return render(request, "ratings/player.html", context)
