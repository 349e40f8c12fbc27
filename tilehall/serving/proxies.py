"""Believes what a trusted proxy, and nobody else, says of the client's address and scheme."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment


def address_in(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


class BehindProxies:
    def __init__(self, site: WSGIApplication, trusted: list[str]) -> None:
        self.site = site
        self.networks = [ip_network(network.strip(), strict=False) for network in trusted]

    def trusts(self, address: IPv4Address | IPv6Address | None) -> bool:
        return address is not None and any(address in network for network in self.networks)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if self.trusts(address_in(environ["REMOTE_ADDR"])):
            # Each proxy appends its caller. Stop at the first untrusted address, which could have forged the rest.
            for hop in reversed(environ.get("HTTP_X_FORWARDED_FOR", "").split(",")):
                if address := address_in(hop):
                    environ["REMOTE_ADDR"] = str(address)
                if not self.trusts(address):
                    break
            if environ.get("HTTP_X_FORWARDED_PROTO", "").rpartition(",")[2].strip() == "https":
                environ["wsgi.url_scheme"] = "https"
        return self.site(environ, start_response)
