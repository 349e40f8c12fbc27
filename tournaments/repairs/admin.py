"""The repairs page, and the log with its undo buttons."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse

from clubs.admin.log import log_page
from tournaments.dialogs.catalogue import GROUPS
from tournaments.scope import directed_tournament, event_page


def log(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    page = log_page(request, tournament.club.log.filter(subject=tournament.subject))
    return event_page(request, tournament, "repairs/admin/log", page=page)


def repairs(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    groups = [(heading, [(form.slug, form.heading) for form in listed]) for heading, listed, _rest in GROUPS if listed]
    return event_page(request, tournament, "repairs/admin/repairs", groups=groups)
