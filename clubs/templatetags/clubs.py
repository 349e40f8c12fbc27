"""Filters for the log and for roles, and the club's tabs, which every template has."""

from django import template

from clubs import access, audit
from clubs.audit import undo
from clubs.tabs import TABS
from web.tabs import rows_of

register = template.Library()
register.filter("sentence", audit.sentence)
register.filter("undoable", undo.is_offered)
register.filter("undo_warning", undo.warning_for)
register.filter("directs", access.is_director)


@register.simple_tag(takes_context=True)
def club_tabs(context: template.RequestContext, label: str) -> str:
    request, club = context.request, context["club"]
    directs = access.is_director(request.user, club)
    return rows_of(TABS, request, club, club.slug, directs=directs).drawn(label)
