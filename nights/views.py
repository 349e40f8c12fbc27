from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.access import visible_club
from clubs.links import DeadLink, Signer
from clubs.models import Club, Player
from games.queries.sheets import sheet_path
from nights.admin.actions import report_receipt
from nights.forms import GameReportForm
from nights.links import is_nights_link
from nights.models import Night
from nights.queries.seasons import SeasonRow, season_page, seasons_of
from nights.queries.tonight import games_of, people_of
from nights.services.reports import report_game
from web.downloads import Cell, table_download
from web.forms import answer_in_place, valid


@require_safe
def version(request: HttpRequest, night_id: UUID) -> HttpResponse:
    night = get_object_or_404(Night.objects.only("version"), pk=night_id)
    return HttpResponse(str(night.version), content_type="text/plain")


def night_context(request: HttpRequest, night: Night) -> dict[str, Any]:
    games = games_of(night)
    return {
        "night": night,
        "club": night.club,
        # A private club's link opens this page, but not the pages of its players.
        "links_players": Club.objects.visible_to(request.user).filter(pk=night.club_id).exists(),
        "people": people_of(night, games),
        "playing": [] if night.closed_at else [(game, "") for game in games if not game.has_result],
        "finished": [game for game in games[::-1] if game.has_result],
    }


@require_safe
def night(request: HttpRequest, night_id: UUID) -> HttpResponse:
    return render(
        request,
        "nights/night.html",
        night_context(request, get_object_or_404(Night.objects.visible_to(request.user), pk=night_id)),
    )


@never_cache
def phone(request: HttpRequest, night_id: UUID, signature: str) -> HttpResponse:
    night = get_object_or_404(Night.objects.select_related("club"), pk=night_id)
    if not is_nights_link(night, signature):
        raise DeadLink
    form = GameReportForm(request.POST or None, Player.objects.filter(attendance__night=night))

    def send() -> str:
        valid(form)
        arguments = form.arguments(is_own=True)
        return report_receipt(report_game(actor=None, night=night, **arguments), arguments)

    if request.method == "POST":
        return answer_in_place(request, send)
    context, signer = night_context(request, night), Signer()
    context["playing"] = [(at_table, sheet_path(at_table.game, signer)) for at_table, _sheet in context["playing"]]
    return render(request, "nights/night.html", {**context, "report": form})


@require_safe
def season(request: HttpRequest, slug: str) -> HttpResponse:
    club = visible_club(request, slug)
    seasons = seasons_of(club)
    chosen = next(
        (season for season in seasons if season.name == request.GET.get("season")), seasons[0] if seasons else None
    )
    context = season_page(chosen) if chosen else {}
    if chosen and "as" in request.GET:
        return table_download(f"{club.name} {chosen.name}", season_rows(context["table"]), request.GET["as"])
    return render(request, "nights/season.html", {"club": club, "seasons": seasons, **context})


def season_rows(table: list[SeasonRow]) -> Iterator[list[Cell]]:
    yield [_("Place"), _("Name"), _("Nights"), _("Games"), _("Wins"), _("Average"), _("Spread"), _("Bingos")]
    for row in table:
        yield [
            row.rank,
            row.player.name,
            row.nights,
            row.games,
            row.half_wins / 2,
            round(row.average, 1),
            row.spread,
            row.bingos,
        ]
