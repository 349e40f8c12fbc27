"""Filters and tags that every template has."""

import time
from datetime import datetime

from django import template

from clubs import access, audit, figures, undo

register = template.Library()
register.filter("signed", figures.signed)
register.filter("halves", figures.halves)
register.filter("sentence", audit.sentence)
register.filter("undoable", undo.is_offered)
register.filter("directs", access.is_director)


@register.filter
def epoch_ms(moment: datetime) -> str:
    return str(round(moment.timestamp() * 1000))


@register.simple_tag
def server_time() -> str:
    """Milliseconds since 1970. Clocks count from this, because a phone's own time may be wrong."""
    return str(time.time_ns() // 1_000_000)
