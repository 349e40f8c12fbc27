"""The reminder of members who had been erased, and whose data a restore brought back."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from clubs.access import is_director
from clubs.models import Club


def erased_before(request: HttpRequest, club: Club) -> str:
    members = list(club.memberships.filter(was_erased=True).select_related("player"))
    if not members or not is_director(request.user, club):
        return ""
    return render_to_string("clubs/admin/erased_before.html", {"club": club, "members": members}, request)
