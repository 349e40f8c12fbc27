"""Filters and tags that every template has."""

import time
from datetime import datetime
from typing import Any

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from text import figures

register = template.Library()
register.filter("signed", figures.signed)
register.filter("halves", figures.halves)


@register.filter
def won_lost(record: Any) -> str:
    return format_html("<b>{}</b>–{}", figures.halves(record.half_wins), figures.halves(record.half_losses))


@register.filter
def epoch_ms(moment: datetime) -> str:
    return str(round(moment.timestamp() * 1000))


@register.filter
def qr_code(address: str) -> str:
    """The drawing holds no text, so it is safe whatever the address."""
    # A fixed mask spares trying all eight, which is most of the time that a large field's cards take.
    code = segno.make(address, micro=False, error="m", mask=2)
    return mark_safe(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr", lineclass=None))


@register.simple_tag
def server_time() -> str:
    """Milliseconds since 1970. Clocks count from this, because a phone's own time may be wrong."""
    return str(time.time_ns() // 1_000_000)
