"""The addresses at which other devices reach this site."""

import ipaddress

import ifaddr


def network_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest for a venue's Wi-Fi first."""
    found = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    usable = [ip for ip in map(ipaddress.ip_address, found) if not ip.is_loopback and not ip.is_link_local]
    # Containers and virtual machines usually take 172.x for networks that no phone is on.
    return sorted(map(str, usable), key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172."), ip))
