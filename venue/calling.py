"""The laptop's calls to an event's home. No redirect is followed, and no proxy is used."""

import http.client
import ipaddress
import json
import re
import socket
import ssl
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import urlsplit

import truststore
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from venue.copies.envelope import Message, seal, unseal
from web.refusals import BadInput, Conflict, Refusal

UUID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
LINK = re.compile(rf"https?://(?:[\w.-]{{1,253}}|\[[0-9a-f:]+\])(?::\d{{1,5}})?/lent/{UUID}/[\w-]{{20}}/", re.ASCII)
PRIVATE_NETWORKS = [
    ipaddress.ip_network(network)
    for network in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "127.0.0.0/8", "fc00::/7", "::1/128")
]
CONNECT_SECONDS, ANSWER_SECONDS = 5, 60
LONGEST_REFUSAL = 4000
# A certificate that is not valid yet, or no longer: the codes of OpenSSL, Windows and macOS.
OUT_OF_DATE = (9, 10, 0x800B0101, -67818, -67819)
PASSING = ("unreachable", "site_down")  # The failures that end by themselves.


def link_in(text: str) -> str:
    """A link as it is pasted, perhaps with words around it or without its last stroke."""
    if found := LINK.search(re.sub(r"(/lent/[\w-]+/[\w-]+)/?", r"\1/", text[:2000])):
        return found[0]
    detail = _("That is not a link for an event. It begins with http, and has /lent/ in it.")
    raise BadInput("bad_link", detail, field="link")


def loan_in(link: str) -> str:
    return link.split("/")[-3]


def site_of(link: str) -> str:
    return link.partition("/lent/")[0]


def connect(link: str) -> http.client.HTTPConnection:
    parts = urlsplit(link)
    host = parts.hostname or ""
    if parts.scheme == "https":
        trusted = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        return http.client.HTTPSConnection(host, parts.port, timeout=CONNECT_SECONDS, context=trusted)
    addresses = [found[4][0] for found in socket.getaddrinfo(host, None, socket.AF_UNSPEC, socket.SOCK_STREAM)]
    if not all(any(ipaddress.ip_address(address) in network for network in PRIVATE_NETWORKS) for address in addresses):
        detail = _("Outside a private network the link must begin with https, or others could read it on its way.")
        raise BadInput("plain_http", detail, field="link")
    # By the address that was checked, as the name might give another next time. IPv4 comes first.
    address = str(min(addresses, key=lambda found: ":" in str(found)))
    return http.client.HTTPConnection(address, parts.port or 80, timeout=CONNECT_SECONDS)


def portal() -> Refusal:
    detail = _("Something on this network answers in place of the site. Open any web page, and sign in to the Wi-Fi.")
    return Conflict("portal", detail)


def refusal_in(reply: http.client.HTTPResponse, site: str) -> Refusal:
    """Tilehall refuses in JSON. Any other answer is a proxy's or a portal's."""
    if reply.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        detail = _("The event is too large for %(site)s to take. Ask whoever runs it to allow uploads of 30 MB.")
        return Conflict("too_large", detail % {"site": site})
    if reply.status == HTTPStatus.TOO_MANY_REQUESTS or 500 <= reply.status < HTTPStatus.NETWORK_AUTHENTICATION_REQUIRED:
        detail = _("%(site)s is down or busy: it answered with error %(status)d.")
        return Conflict("site_down", detail % {"site": site, "status": reply.status})
    if reply.status < 400 or reply.headers.get_content_type() != "application/json":
        return portal()
    refusal = json.loads(reply.read(LONGEST_REFUSAL))
    return Conflict(str(refusal["code"]), str(refusal["detail"]))


def failure_of(error: Exception, site: str) -> Refusal:
    facts = {"site": site, "now": date_format(timezone.localtime(), "DATETIME_FORMAT")}
    if isinstance(error, ssl.SSLCertVerificationError) and getattr(error, "verify_code", 0) in OUT_OF_DATE:
        detail = _(
            "The certificate of %(site)s is not valid at this laptop's date, %(now)s. "
            "Put the clock right if that is wrong. Otherwise the site must renew its certificate."
        )
        return Conflict("clock", detail % facts)
    if isinstance(error, ssl.SSLCertVerificationError):
        detail = _(
            "The certificate of %(site)s is not trusted. If this Wi-Fi has a page for signing in, open that first. "
            "Otherwise tell whoever runs the site."
        )
        return Conflict("certificate", detail % facts)
    if isinstance(error, ConnectionRefusedError):
        return Conflict("site_down", _("%(site)s is not answering.") % facts)
    if isinstance(error, LookupError | TypeError | json.JSONDecodeError):
        return portal()
    return Conflict("unreachable", _("There is no connection to %(site)s. Check the Wi-Fi or the hotspot.") % facts)


class HomeConnection:
    """It stays open between calls, as opening a secure connection costs more bytes than a result does."""

    def __init__(self, link: str) -> None:
        self.link = link
        self.connection: http.client.HTTPConnection | None = None

    def close(self) -> None:
        if self.connection:
            self.connection.close()
        self.connection = None

    def call(self, message: Message) -> Message:
        parts = urlsplit(self.link)
        headers = {
            "Host": parts.netloc,
            "Content-Type": "application/gzip",
            "Accept": "application/json",
            "Accept-Language": translation.get_language() or "en",
        }
        try:
            if self.connection is None or self.connection.sock is None:
                self.connection = connect(self.link)
                self.connection.connect()
            self.connection.sock.settimeout(ANSWER_SECONDS if message.get("copy", True) else 2 * CONNECT_SECONDS)
            # A proxy may refuse a large copy before it has read it all. Its answer then says why.
            with suppress(BrokenPipeError, ConnectionResetError, ssl.SSLEOFError):
                self.connection.request("POST", parts.path, seal(message), headers)
            reply = self.connection.getresponse()
            if reply.status != 200 or reply.headers.get_content_type() != "application/gzip":
                raise refusal_in(reply, parts.netloc)
            return unseal(reply)
        except (Refusal, OSError, http.client.HTTPException, ValueError, LookupError, TypeError) as error:
            self.close()
            # An answer that was cut short reads as a damaged copy.
            if isinstance(error, Refusal) and not (isinstance(error, BadInput) and error.code == "damaged_copy"):
                raise
            raise failure_of(error, parts.netloc) from None
