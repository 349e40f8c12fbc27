"""The networks that this computer is on."""

import ipaddress
import re
import subprocess
import sys
import time
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import ifaddr

# Virtual machines, containers and VPNs make networks that no phone is on, and a VPN also takes the default route.
VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lxc|lxd|tun|tap|utun|wg|zt|ipsec)"
    r"|virtualbox|vmware|hyper-v|vpn|wireguard|wintun|tailscale|zerotier|anyconnect|pangp|fortinet",
    re.IGNORECASE,
)
REMEMBERED_SECONDS = 5


class Network(NamedTuple):
    name: str
    address: str
    is_default: bool = False

    @property
    def is_virtual(self) -> bool:
        return bool(VIRTUAL.search(self.name))


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1", "[::1]") or host.startswith("127.")


def default_routes(table: str) -> set[str]:
    """In a routing table as Linux, macOS or Windows prints it: the default routes' adapters, or their addresses."""
    linux = re.findall(r"^(\S+)\t00000000\t", table, re.MULTILINE)
    macos = re.findall(r"^\s*interface: (\S+)", table, re.MULTILINE)
    windows = re.findall(r"^\s*0\.0\.0\.0\s+0\.0\.0\.0\s+\S+\s+([\d.]+)\s+\d+", table, re.MULTILINE)
    return {*linux, *macos, *windows}


def routing_table() -> str:
    command = ["route", "print", "-4"] if sys.platform == "win32" else ["/sbin/route", "-n", "get", "default"]
    try:
        if sys.platform.startswith("linux"):
            return Path("/proc/net/route").read_text()
        return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=3).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""  # The networks are still listed, and the owner can choose one.


def likeliest_first(found: list[Network]) -> list[Network]:
    return sorted(found, key=lambda network: (network.is_virtual, not network.is_default, network.name))


@lru_cache(maxsize=1)
def networks_at(moment: int) -> list[Network]:
    routes, found = default_routes(routing_table()), []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if not isinstance(ip.ip, str):
                continue  # IPv6 addresses are too long to type, and change often.
            parsed = ipaddress.ip_address(ip.ip)
            if not (parsed.is_loopback or parsed.is_link_local):
                # Windows has a name for the connection, such as "Wi-Fi", and another for its hardware.
                name = " · ".join(dict.fromkeys([ip.nice_name, adapter.nice_name]))
                found.append(Network(name, ip.ip, bool(routes & {adapter.name, ip.ip})))
    return likeliest_first(found)


def networks() -> list[Network]:
    """The likeliest for a venue's Wi-Fi first. A page of scorecards asks once for each card, so it is remembered."""
    return networks_at(int(time.monotonic() // REMEMBERED_SECONDS))
