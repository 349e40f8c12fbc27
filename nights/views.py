from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.links import DeadLink, Signer
from clubs.models import Club, Player
from games.queries.sheets import sheet_path
from nights.admin.actions import report_receipt
from nights.forms import GameReportForm
from nights.links import is_nights_link, weekly_sheet_path
from nights.models import Night
from nights.queries.highlight_boxes import highlight_boxes
from nights.queries.tonight import games_of, people_of
from nights.services.reports import report_game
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
        "sheet_path": weekly_sheet_path(night) if night.closed_at else "",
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
    return render(request, "nights/night.html", {**context, "report": form, "highlight_boxes": highlight_boxes(night)})
