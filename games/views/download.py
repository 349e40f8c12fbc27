"""A player's games as one zip."""

from uuid import UUID
from zipfile import ZIP_DEFLATED, ZipFile

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from clubs.models import Player
from games.models import Game
from games.queries.sheets import sheet_of
from web.downloads import Cell, as_csv, download
from web.slow_work import slow_work

DEADLINE_SECONDS = 30  # Every game is replayed, and a career can have thousands.
GAMES_AT_ONCE = 100


@require_safe
def player_games(request: HttpRequest, player_id: UUID) -> HttpResponse:
    """A table of every finished game, and a GCG file for each that has moves."""
    player = get_object_or_404(Player.objects.visible_to(request.user), pk=player_id)
    finished = player.seats.filter(place__isnull=False, game__is_provisional=False).values("game")
    games = Game.objects.visible_to(request.user).filter(pk__in=finished).order_by("played_on", "pk")
    with_moves = set(games.filter(events__number=1).values_list("pk", flat=True))
    response = download(f"{player.name}.zip", "application/zip")
    rows: list[list[Cell]] = [[_("Date"), _("Score"), _("Opponent"), _("Opponent's score"), _("File name")]]
    with (
        slow_work(seconds=DEADLINE_SECONDS) as pause,
        ZipFile(response, "w", ZIP_DEFLATED) as archive,  # type: ignore[call-overload]
    ):
        for game in games.select_related("rules").prefetch_related("seats__player").iterator(GAMES_AT_ONCE):
            pause()
            name = ""
            if game.pk in with_moves:
                sheet = sheet_of(game)
                name = sheet.gcg_name
                archive.writestr(name, sheet.as_gcg())
            own, *others = sorted(game.seats.all(), key=lambda seat: seat.player_id != player.pk)
            rows += [[game.played_on, own.score, other.player.name, other.score, name] for other in others]
        archive.writestr("games.csv", as_csv("games", rows).content)
    return response
