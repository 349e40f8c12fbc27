from django.db.models import Q
from django.http import HttpRequest
from django.template.loader import render_to_string

from clubs.access import is_director
from clubs.models import Club
from venue.services.claims import has_a_dispute
from venue.services.naming import walk_ins_of

LISTED = 10


def loans_to_look_at(request: HttpRequest, club: Club) -> str:
    """Events with changes that did not travel, or with walk-ins who may be members."""
    loans = club.loans.filter(Q(needs_a_look=True) | ~Q(walk_ins={}), tournament__isnull=False)
    recent = loans.select_related("club", "tournament").defer("rival").order_by("-created_at")[:LISTED]
    waiting = [loan.event for loan in recent if loan.needs_a_look or any(one.offered for one in walk_ins_of(loan))]
    if not waiting or not is_director(request.user, club):
        return ""
    return render_to_string(
        "venue/admin/panel.html", {"events": {event: has_a_dispute(event) for event in waiting}}, request
    )
