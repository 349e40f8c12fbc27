from typing import Any

from django import template
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from clubs.access import is_director
from clubs.models import Club
from ratings.events import name_of
from ratings.models import Period
from ratings.queries.waiting import CLUB_IS_IN, approval_of, held_among

register = template.Library()
register.filter("event_name", name_of)


@register.filter
def percent(chance: float | None) -> str:
    return "" if chance is None else _("%(number)d%%") % {"number": round(100 * chance)}


@register.filter
def signed_tenths(number: float | None) -> str:
    if number is None:
        return ""
    return ("+" if number > 0 else "−" if number < 0 else "") + number_format(f"{abs(number):.1f}", 1)


@register.inclusion_tag("ratings/admin/approval.html", takes_context=True)
def approval_line(context: template.Context, club: Club, subject: str, by_game: bool = False) -> dict[str, Any]:
    """For an event's own pages: whether it waits, was sent back or counts. A league is rated `by_game`."""
    request, approval = context["request"], approval_of(club, subject)
    may_send = approval and (approval.sent_back or approval.is_stranded) and is_director(request.user, club)
    return {
        "request": request,
        "club": club,
        "subject": subject,
        "approval": approval,
        "may_send": may_send,
        "by_game": by_game,
    }


@register.filter
def awaits_approval(subject: str) -> bool:
    """For an event's public pages, which do not tell one that waits from one that was sent back."""
    return held_among([subject]).filter(CLUB_IS_IN).exists()


@register.filter
def needs_approval(club: Club) -> bool:
    return club.pool_uses.filter(is_main=True, pool__needs_approval=True).exclude(pool__club=club).exists()


@register.filter
def is_on_a_list_left(subject: str) -> bool:
    periods = Period.objects.filter(subject=subject, is_withdrawn=False)
    return periods.exists() and not periods.filter(CLUB_IS_IN).exists()
