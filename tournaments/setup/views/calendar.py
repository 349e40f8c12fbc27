"""A club's calendar feed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from clubs.models import Club
from web.addresses import site_address


@require_safe
def calendar(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club.objects.public(), slug=slug)
    from tournaments.setup.queries.calendar import calendar_of  # Its library is slow to import.

    return HttpResponse(
        calendar_of(club.name, [club], site_address(request)), content_type="text/calendar; charset=utf-8"
    )
