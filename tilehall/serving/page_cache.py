"""Answers a roomful of phones from memory, in front of Django: the version URLs, and an event's public pages."""

import re
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

VERSION_SECONDS = 1.0
PAGE_SECONDS = 10.0  # Names, ratings and a club's privacy change without the event's version.
# A page that is slow to make is made less often, so that a large event's never takes over a tenth of a core.
REST_AFTER_MAKING = 9
LONGEST_WAIT_SECONDS = 0.4  # For a page that another request is making. A waiting request holds a thread.
BUSY = "429"
MOST_VERSIONS, MOST_PAGE_BYTES = 10_000, 50_000_000
PUBLIC_PAGE = re.compile(r"/(tournaments/[0-9a-f-]{36}/)")
LANGUAGE_COOKIE = re.compile(r"django_language=([\w-]+)")


class CachedPage(NamedTuple):
    status: str
    headers: list[tuple[str, str]]
    body: bytes

    def send(self, start_response: StartResponse) -> list[bytes]:
        start_response(self.status, self.headers)
        return [self.body]


@dataclass(frozen=True, slots=True)
class KeptPage:
    answer: CachedPage
    version: bytes
    rests_until: float
    expires: float


class PageInTheMaking(NamedTuple):
    waited_for_until: float
    is_done: threading.Event


class PageCache:
    def __init__(self, site: WSGIApplication) -> None:
        self.site = site
        self.versions: dict[str, tuple[float, CachedPage]] = {}
        self.pages: dict[tuple[object, ...], KeptPage] = {}
        self.making: dict[tuple[object, ...], PageInTheMaking] = {}
        self.keeping = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if environ["REQUEST_METHOD"] == "GET":
            if path.startswith("/version/"):
                status, headers, body = self.version(path, environ)
                # Clocks count from this, because a phone's own time may be wrong.
                start_response(status, [*headers, ("X-Now", str(time.time_ns() // 1_000_000))])
                return [body]
            cookies = environ.get("HTTP_COOKIE", "")
            if (event := PUBLIC_PAGE.match(path)) and "sessionid=" not in cookies and "messages=" not in cookies:
                return self.page(self.version(f"/version/{event[1]}", environ).body, environ).send(start_response)
        return self.site(environ, start_response)

    def version(self, path: str, environ: WSGIEnvironment) -> CachedPage:
        now, known = time.monotonic(), self.versions.get(path)
        if known and now < known[0]:
            return known[1]
        if known:
            self.versions[path] = (now + VERSION_SECONDS, known[1])  # Others take the old one while this asks.
        answer = self.ask({**environ, "PATH_INFO": path, "QUERY_STRING": "", "HTTP_ACCEPT_ENCODING": ""})
        if not answer.status.startswith("200"):
            self.versions.pop(path, None)
            return answer
        if len(self.versions) >= MOST_VERSIONS:
            self.versions.clear()
        answer = answer._replace(headers=[("Content-Type", "text/plain"), ("Cache-Control", "no-store")])
        self.versions[path] = (now + VERSION_SECONDS, answer)
        return answer

    def page(self, version: bytes, environ: WSGIEnvironment) -> CachedPage:
        """An older page says which version it is, so the phone that gets it simply asks again."""
        chosen = LANGUAGE_COOKIE.search(environ.get("HTTP_COOKIE", ""))
        language = chosen[1] if chosen else re.sub(r"-\w+|;q=[\d.]+", "", environ.get("HTTP_ACCEPT_LANGUAGE", ""))
        asked = (environ.get(name) for name in ("PATH_INFO", "QUERY_STRING", "HTTP_HOST", "wsgi.url_scheme"))
        key = (*asked, language, "gzip" in environ.get("HTTP_ACCEPT_ENCODING", ""))
        known, now = self.pages.get(key), time.monotonic()
        if known and (now < known.rests_until or (now < known.expires and known.version == version)):
            return known.answer
        is_usable = known is not None and now < known.expires + PAGE_SECONDS
        own = PageInTheMaking(now + LONGEST_WAIT_SECONDS, threading.Event())
        if (making := self.making.setdefault(key, own)) is not own:
            if not is_usable:
                making.is_done.wait(making.waited_for_until - now)
            made = self.pages.get(key)
            # If it is slow, Django's limit on visitors decides whether this request may make it too.
            return made.answer if made and (is_usable or made is not known) else self.ask(environ)
        try:
            answer = self.make(key, version, environ)
            return known.answer if known and is_usable and answer.status.startswith(BUSY) else answer
        finally:
            del self.making[key]
            own.is_done.set()

    def make(self, key: tuple[object, ...], version: bytes, environ: WSGIEnvironment) -> CachedPage:
        began = time.monotonic()
        answer, now = self.ask(environ), time.monotonic()
        if answer.status.startswith(BUSY):
            return answer
        is_for_anyone = not any(name.lower() == "set-cookie" for name, _ in answer.headers)
        with self.keeping:
            pages = {other: page for other, page in self.pages.items() if now < page.expires + PAGE_SECONDS}
            pages.pop(key, None)
            has_room = sum(len(page.answer.body) for page in pages.values()) < MOST_PAGE_BYTES
            if answer.status.startswith("200") and is_for_anyone and has_room:
                rest = min((now - began) * REST_AFTER_MAKING, PAGE_SECONDS)
                pages[key] = KeptPage(answer, version, now + rest, now + PAGE_SECONDS)
            self.pages = pages
        return answer

    def ask(self, environ: WSGIEnvironment) -> CachedPage:
        started: list[Any] = []

        def note(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            started[:] = status, headers

        reply = self.site(environ, note)
        try:
            return CachedPage(started[0], started[1], b"".join(reply))
        finally:
            reply.close()  # type: ignore[attr-defined]  # Django gives back its database connection here.
