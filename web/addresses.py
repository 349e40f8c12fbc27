"""The addresses at which other devices reach this site."""

import ipaddress
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from web import phone_switch
from web.networks import is_loopback


def site_address(request: HttpRequest) -> str:
    """What to put in a QR code. A director on the laptop itself uses an address that means nothing to a phone."""
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    host, port = split_domain_port(request.get_host())
    if is_loopback(host) and phone_switch.is_on() and (network := phone_switch.chosen_network()):
        return f"{request.scheme}://{network.address}:{port or 80}"
    return f"{request.scheme}://{request.get_host()}"


def phones_can_reach(address: str) -> bool:
    """The address may have been stored on another day, when the laptop was on another network."""
    host = urlsplit(address).hostname or ""
    if is_loopback(host) or host == "0.0.0.0":
        return False
    if settings.ON_LAPTOP and not settings.IN_CONTAINER and re.fullmatch(r"[\d.]+", host):
        return host in phone_switch.open_addresses()
    return True


def owners_address_file() -> Path:
    return Path(settings.DATA_FOLDER) / "site-address"


def note_owners_address(request: HttpRequest, user: Any, **others: Any) -> None:
    """Called at each sign-in. A container cannot see the address at which it is reached, but its owner has typed it."""
    if settings.IN_CONTAINER and user.is_superuser and phones_can_reach(address := site_address(request)):
        owners_address_file().write_text(address, "utf-8")


def address_for_mail() -> str:
    """Never from a request: a visitor writes its Host header, and could have a private link mailed under their own."""
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    if settings.IN_CONTAINER:
        return phone_switch.text_in(owners_address_file()) or str(settings.SERVED_AT)
    if phone_switch.is_on() and (network := phone_switch.chosen_network()):
        return f"http://{network.address}:{settings.SERVED_AT.rpartition(':')[2]}"
    return str(settings.SERVED_AT)


def is_only_for_this_laptop(address: str) -> bool:
    """True of `address_for_mail` while phones are kept out. Such a link is of no use to a letter's reader."""
    return bool(settings.ON_LAPTOP) and is_loopback(urlsplit(address).hostname or "")


def network_of(request: HttpRequest) -> str:
    """Where a request came from, or nothing for this computer. A household has a whole /64 of IPv6 addresses."""
    try:
        address = ipaddress.ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return ""
    address = getattr(address, "ipv4_mapped", None) or address
    if address.is_loopback:
        return ""
    return str(address if address.version == 4 else ipaddress.ip_network((address, 64), strict=False))
