"""The addresses at which other devices reach this site."""

import ipaddress

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port


def network_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest for a venue's Wi-Fi first."""
    found = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    usable = [ip for ip in map(ipaddress.ip_address, found) if not ip.is_loopback and not ip.is_link_local]
    # Containers and virtual machines usually take 172.x for networks that no phone is on.
    return sorted(map(str, usable), key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172."), ip))


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1", "[::1]") or host.startswith("127.")


def site_address(request: HttpRequest) -> str:
    """What to put in a QR code. A director on the laptop itself uses an address that means nothing to a phone."""
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    host, port = split_domain_port(request.get_host())
    if is_loopback(host) and settings.ON_EVERY_NETWORK and (addresses := network_addresses()):
        return f"{request.scheme}://{addresses[0]}:{port or 80}"
    return f"{request.scheme}://{request.get_host()}"


def phones_can_reach(request: HttpRequest) -> bool:
    return not is_loopback(split_domain_port(site_address(request).partition("://")[2])[0])
