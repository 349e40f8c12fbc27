from django import template

from tournaments.dialogs.base import Dialog
from tournaments.scope import directs
from tournaments.tabs import TABS
from web.tabs import rows_of

register = template.Library()


@register.simple_tag(takes_context=True)
def event_tabs(context: template.RequestContext, label: str) -> str:
    request, tournament, route = context.request, context["tournament"], ""
    if isinstance(form := context.get("form"), Dialog):
        # A dialog stands under the page that it returns to; those that return to the control page are repairs.
        route = "admin:repairs" if form.returns_to in ("admin:control", "admin:index") else form.returns_to
    rows = rows_of(TABS, request, tournament, tournament.pk, directs=directs(request, tournament), route=route)
    return rows.drawn(label)
