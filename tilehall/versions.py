"""Answers the version URLs that every screen polls, without waking Django for each phone."""

import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

PREFIX = "/version/"
REMEMBER_SECONDS = 1.0
MOST_REMEMBERED = 10_000


class RememberedVersions:
    """Remembers each version for a second, and stamps the answer with the time that clocks count from."""

    def __init__(self, site: WSGIApplication) -> None:
        self.site = site
        self.remembered: dict[str, tuple[float, bytes]] = {}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if not path.startswith(PREFIX) or environ["REQUEST_METHOD"] != "GET":
            return self.site(environ, start_response)
        now = time.monotonic()
        expires, body = self.remembered.get(path, (0.0, b""))
        if now >= expires:
            status, headers, body = self.ask_site(environ)
            if not status.startswith("200"):
                self.remembered.pop(path, None)
                start_response(status, headers)
                return [body]
            if len(self.remembered) >= MOST_REMEMBERED:
                self.remembered.clear()
            self.remembered[path] = (now + REMEMBER_SECONDS, body)
        stamp = str(time.time_ns() // 1_000_000)
        start_response("200 OK", [("Content-Type", "text/plain"), ("Cache-Control", "no-store"), ("X-Now", stamp)])
        return [body]

    def ask_site(self, environ: WSGIEnvironment) -> tuple[str, list[tuple[str, str]], bytes]:
        started: list[Any] = []

        def note(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            started[:] = status, headers

        reply = self.site(environ, note)
        try:
            body = b"".join(reply)
        finally:
            reply.close()  # type: ignore[attr-defined]  # Django gives back its database connection here.
        return started[0], started[1], body
