from typing import Any

from django.conf import settings
from django.http import HttpRequest

from web import phone_switch
from web.networks import is_loopback


def is_at_laptop(request: HttpRequest) -> bool:
    """This only spares the owner a slip on their phone. It grants nothing, since a proxy would pass it too."""
    return bool(settings.ON_LAPTOP) and is_loopback(request.META.get("REMOTE_ADDR", ""))


def laptop(request: HttpRequest) -> dict[str, Any]:
    """For every template. The switch is a function, so that only a page that shows it looks at the disk."""
    return {"on_laptop": settings.ON_LAPTOP, "at_laptop": is_at_laptop(request), "phones_are_in": phone_switch.is_on}
