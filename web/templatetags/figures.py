"""Filters and tags that every template has."""

import time
from datetime import datetime
from typing import Any

from django import template
from django.conf import settings
from django.forms import BoundField
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from text import figures
from web.addresses import phones_can_reach, site_address
from web.paths import path_to
from web.terms import FIELD_HELP

register = template.Library()
register.simple_tag(path_to, name="path")  # As `url`, and remembered, for the links that every page has.
register.filter("signed", figures.signed)
register.filter("halves", figures.halves)


@register.filter
def won_lost(record: Any) -> str:
    return format_html("<b>{}</b>–{}", figures.halves(record.half_wins), figures.halves(record.half_losses))


@register.filter
def epoch_ms(moment: datetime) -> str:
    return str(round(moment.timestamp() * 1000))


@register.filter
def reach_warning(address: str) -> str:
    """To stand beside a link that is meant to be sent to someone."""
    warning = _("Another computer cannot reach that address.")
    return "" if phones_can_reach(address) else format_html('<p class="notice warning small">{}</p>', warning)


@register.filter
def qr_code(address: str) -> str:
    """Every QR code is drawn here, so that none is shown or printed without a word if phones cannot open it."""
    import segno  # Slow to import, and few pages need it.

    # A fixed mask spares trying all eight, which is most of the time that a large field's cards take.
    code = segno.make(address, micro=False, error="m", mask=2)
    # The drawing holds no text, so it is safe whatever the address.
    drawing = mark_safe(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr", lineclass=None))
    if phones_can_reach(address):
        return drawing
    advice = _("See Phones, at the top of the owner's pages.") if settings.ON_LAPTOP else ""
    warning = _("Phones cannot open this code.")
    return format_html('{}<strong class="qr-warning">{} {}</strong>', drawing, warning, advice)


@register.filter
def term_help(field: BoundField) -> Any:
    return FIELD_HELP.get(field.name, "")


@register.simple_tag
def server_time() -> str:
    """Milliseconds since 1970. Clocks count from this, because a phone's own time may be wrong."""
    return str(time.time_ns() // 1_000_000)


@register.simple_tag(takes_context=True)
def whole_address(context: Any, path: str) -> str:
    return site_address(context["request"]) + path


@register.filter
def pairs(mapping: dict[str, Any]) -> list[tuple[str, Any]]:
    """For keys that users choose: in a template, `.items` would find a key called "items" first."""
    return list(mapping.items())
