"""The networks that this computer is on."""

import ipaddress
import re
import subprocess
import sys
import time
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import ifaddr
from django.conf import settings

# Virtual machines, containers and VPNs make networks that no phone is on, and a VPN also takes the default route.
VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lxc|lxd|tun|tap|utun|wg|zt|ipsec)"
    r"|virtualbox|vmware|hyper-v|vpn|wireguard|wintun|tailscale|zerotier|anyconnect|pangp|fortinet",
    re.IGNORECASE,
)
CELLULAR = re.compile(r"^(ww|rmnet|ppp)|cellular|mobile broadband|\b(lte|wwan)\b", re.IGNORECASE)
REMEMBERED_SECONDS = 5


class Network(NamedTuple):
    name: str
    address: str
    is_default: bool = False

    @property
    def is_virtual(self) -> bool:
        return bool(VIRTUAL.search(self.name))

    @property
    def has_no_phones(self) -> bool:
        """A laptop's own SIM card reaches the internet, but nobody in the room reaches the laptop through it."""
        return self.is_virtual or bool(CELLULAR.search(self.name))


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1", "[::1]") or host.startswith("127.")


def default_routes(table: str, ignored: Collection[str] = ()) -> set[str]:
    """In a routing table as Linux, macOS or Windows prints it: the default route's adapter, or its address.

    Of several default routes, the system uses the one with the lowest metric.
    """
    linux = re.findall(r"^(\S+)\t00000000\t\w+\t\w+(?:\t\d+\t\d+\t(\d+))?", table, re.MULTILINE)
    macos = re.findall(r"^\s*interface: (\S+)()", table, re.MULTILINE)
    windows = re.findall(r"^\s*0\.0\.0\.0\s+0\.0\.0\.0 +\S.*? +([\d.]{7,}) +(\d+)\s*$", table, re.MULTILINE)
    routes = [(int(metric or 0), name) for name, metric in [*linux, *macos, *windows] if name not in ignored]
    return {name for metric, name in routes if metric == min(routes)[0]}


def routing_table() -> str:
    command = ["route", "print", "-4"] if sys.platform == "win32" else ["/sbin/route", "-n", "get", "default"]
    try:
        if sys.platform.startswith("linux"):
            return Path("/proc/net/route").read_text()
        return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=3).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""  # The networks are still listed, and the owner can choose one.


def likeliest_first(found: list[Network]) -> list[Network]:
    return sorted(found, key=lambda network: (network.has_no_phones, not network.is_default, network.name))


@lru_cache(maxsize=1)
def networks_at(moment: int) -> list[Network]:
    found: dict[Network, set[str]] = {}  # With the names by which a routing table may know it.
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if not isinstance(ip.ip, str):
                continue  # IPv6 addresses are too long to type, and change often.
            parsed = ipaddress.ip_address(ip.ip)
            if not (parsed.is_loopback or parsed.is_link_local):
                # Windows has a name for the connection, such as "Wi-Fi", and another for its hardware.
                name = " · ".join(dict.fromkeys([ip.nice_name, adapter.nice_name]))
                found[Network(name, ip.ip)] = {adapter.name, ip.ip}
    useless = {name for network, names in found.items() if network.has_no_phones for name in names}
    routes = default_routes(routing_table(), useless)
    return likeliest_first([network._replace(is_default=bool(routes & names)) for network, names in found.items()])


def networks() -> list[Network]:
    """The likeliest for a venue's Wi-Fi first. A page of scorecards asks once for each card, so it is remembered."""
    if settings.IN_CONTAINER:
        return []
    return networks_at(int(time.monotonic() // REMEMBERED_SECONDS))
