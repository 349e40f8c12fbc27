"""How backups and copies of events write the values that JSON lacks."""

import base64
from datetime import date, time, timedelta
from decimal import Decimal
from uuid import UUID

from django.utils.duration import duration_iso_string


def spell(value: object) -> str:
    """The text that the value's field reads back exactly. Django's own JSON encoder drops microseconds."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    if isinstance(value, Decimal | UUID):
        return str(value)
    raise TypeError(f"JSON cannot hold a {type(value).__name__}")
