"""A failure says what it is. The laptop calls real servers on loopback."""

import os
import socket
import ssl
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import trustme

from venue.calling import HomeConnection
from web.refusals import Refusal

PATH = "/lent/7b0c6f0e-0d5e-4c58-9f5e-2f6a8d1c9b11/abcdefghij_-ABCDEFGH/"


@contextmanager
def server(status=200, kind="text/html", body=b"<h1>Welcome</h1>", certificate=None):
    """It answers without reading what was sent, as a proxy does that finds it too large."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as listening:
        if certificate:
            certificate.configure_cert(context := ssl.create_default_context(ssl.Purpose.CLIENT_AUTH))
            listening.socket = context.wrap_socket(listening.socket, server_side=True)
        threading.Thread(target=listening.serve_forever, args=[0.01], daemon=True).start()
        yield f"{'https' if certificate else 'http'}://127.0.0.1:{listening.server_port}{PATH}"
        listening.shutdown()


def failure_at(link, size=0):
    with pytest.raises(Refusal) as failure:
        HomeConnection(link).call({"copy": os.urandom(size).hex()})
    return failure.value.code


@pytest.mark.parametrize(
    ("status", "code"),
    [(200, "portal"), (302, "portal"), (404, "portal"), (511, "portal"), (413, "too_large"), (502, "site_down")],
)
def test_a_page_in_place_of_the_homes_answer(status, code):
    with server(status) as link:
        assert failure_at(link) == code


def test_a_copy_that_is_refused_before_it_has_all_been_sent():
    with server(413) as link:
        assert failure_at(link, size=4_000_000) == "too_large"


def test_only_the_homes_own_404_means_that_the_link_has_ended(db, client):
    reply = client.post(PATH, b"x", "application/gzip", headers={"Accept": "application/json"})
    with server(reply.status_code, reply["Content-Type"], reply.content) as link:
        assert failure_at(link) == "dead_link"


def test_a_site_that_is_not_listening():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert failure_at(f"http://127.0.0.1:{unused.getsockname()[1]}{PATH}") == "site_down"


def test_no_network(monkeypatch):
    def no_answer(*asked):
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", no_answer)
    assert failure_at(f"http://home.example{PATH}") == "unreachable"


@pytest.mark.parametrize(
    ("is_trusted", "days", "code"), [(False, 0, "certificate"), (True, 9, "clock"), (True, -9, "clock")]
)
def test_a_certificate_that_is_not_trusted_or_not_of_today(monkeypatch, is_trusted, days, code):
    authority, middle = trustme.CA(), datetime.now(UTC) + timedelta(days)
    certificate = authority.issue_cert("127.0.0.1", not_before=middle - timedelta(1), not_after=middle + timedelta(1))
    with (
        (authority if is_trusted else trustme.CA()).cert_pem.tempfile() as trusted,
        server(certificate=certificate) as link,
    ):
        monkeypatch.setenv("SSL_CERT_FILE", trusted)
        assert failure_at(link) == code
