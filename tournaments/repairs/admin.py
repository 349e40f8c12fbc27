"""The repairs page, and the log with its undo buttons."""

from itertools import groupby
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clubs.admin.log import log_page
from tournaments.dialogs.catalogue import DIALOGS
from tournaments.scope import directed_tournament


def log(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    page = log_page(request, tournament.club.log.filter(subject=tournament.subject))
    return render(
        request, "tournaments/repairs/admin/log.html", {"tournament": tournament, "club": tournament.club, "page": page}
    )


def repairs(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    listed = (dialog for dialog in DIALOGS.values() if dialog.group)
    groups = [
        (group, [(dialog.slug, dialog.heading) for dialog in dialogs])
        for group, dialogs in groupby(listed, lambda dialog: dialog.group)
    ]
    return render(
        request,
        "tournaments/repairs/admin/repairs.html",
        {"tournament": tournament, "club": tournament.club, "groups": groups},
    )
