"""A club's seasons and its weekly sheets, for anyone who may see the club."""

from collections.abc import Iterator
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from clubs.access import visible_club
from clubs.links import DeadLink
from clubs.models import Club
from nights.fitting import fit_of
from nights.links import is_sheets_link, weekly_sheet_path
from nights.models import Night, Season
from nights.queries.seasons import SeasonRow, all_time, season_page, seasons_of
from nights.queries.weekly_sheet import weekly_sheet
from text.figures import rounded
from web.addresses import site_address
from web.downloads import Cell, table_download

LONGEST_SUMMARY = 200


def season_response(request: HttpRequest, club: Club, seasons: list[Season], chosen: Season | None) -> HttpResponse:
    context = season_page(chosen) if chosen else {}
    if chosen and "as" in request.GET:
        return table_download(f"{club.name} {chosen.name}", season_rows(context["table"]), request.GET["as"])
    return render(request, "nights/season.html", {"club": club, "seasons": seasons, **context})


@require_safe
def season(request: HttpRequest, slug: str) -> HttpResponse:
    seasons = seasons_of(club := visible_club(request, slug))
    named = [season for season in seasons if season.name == request.GET.get("season")]
    return season_response(request, club, seasons, next(iter(named or seasons), None))


@require_safe
def all_seasons(request: HttpRequest, slug: str) -> HttpResponse:
    seasons = seasons_of(club := visible_club(request, slug))
    return season_response(request, club, seasons, all_time(club) if seasons else None)


def season_rows(table: list[SeasonRow]) -> Iterator[list[Cell]]:
    yield [_("Place"), _("Name"), _("Nights"), _("Games"), _("Wins"), _("Average"), _("Spread"), _("Bingos")]
    for row in table:
        figures = (row.nights, row.games, row.half_wins / 2, rounded(row.average, 1), row.spread, row.bingos)
        yield [row.rank, row.player.name, *figures]


def sheet_response(request: HttpRequest, night: Night) -> HttpResponse:
    sheet = weekly_sheet(night)
    context = {
        "night": night,
        "club": night.club,
        "sheet": sheet,
        "fit": fit_of(sheet),
        "summary": Truncator(" ".join([sheet.counts, *sheet.paragraph])).chars(LONGEST_SUMMARY),
        "link": site_address(request) + weekly_sheet_path(night),
        "sees_the_club": Club.objects.visible_to(request.user).filter(pk=night.club_id).exists(),
    }
    return render(request, "nights/weekly_sheet.html", context)


@require_safe
def sheet(request: HttpRequest, night_id: UUID) -> HttpResponse:
    return sheet_response(request, get_object_or_404(Night.objects.visible_to(request.user), pk=night_id))


@require_safe
def shared_sheet(request: HttpRequest, night_id: UUID, signature: str) -> HttpResponse:
    night = get_object_or_404(Night.objects.select_related("club"), pk=night_id)
    if not is_sheets_link(night, signature):
        raise DeadLink
    return sheet_response(request, night)
