from django import template
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from ratings.events import name_of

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
