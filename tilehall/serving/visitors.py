"""Keeps visitors from occupying the threads that the desk needs.

Many public pages grow with their data: a wall chart, a whole rating list, a season. So whatever a visitor reads takes
one of two places, and has a deadline. Others wait their turn while the pages are quick. While both places hold slow
pages, the others are refused at once, because a queue of them would stand in front of the director's result.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse

from tilehall.serving.middleware import Handler
from tilehall.serving.rate_limits import SHARED_LINKS, is_by_link
from web.slow_work import Busy, busy_response

PLACES = 2
SLOW_SECONDS = 0.4  # Two requests share one core, so each has then had 200 ms of it.
DEADLINE_SECONDS = 30.0
LOOK_AGAIN_SECONDS = 0.05
ALWAYS_QUICK = {"health", "alive", "tournaments:version", "nights:version", "games:version"}


@dataclass
class Place:
    taken_at: float | None = None
    was_slow: bool = False  # The last request that held it was.

    @property
    def is_slow(self) -> bool:
        return self.taken_at is not None and (self.was_slow or time.monotonic() - self.taken_at > SLOW_SECONDS)


class Places:
    def __init__(self) -> None:
        self.places = [Place() for _ in range(PLACES)]
        self.freed = threading.Condition()

    @contextmanager
    def taken(self) -> Iterator[None]:
        """Raise Busy if every place holds a slow request."""
        with self.freed:
            while not (place := next((free for free in self.places if free.taken_at is None), None)):
                if all(held.is_slow for held in self.places):
                    raise Busy
                self.freed.wait(LOOK_AGAIN_SECONDS)
            place.taken_at = began = time.monotonic()
        try:
            yield
        finally:
            with self.freed:
                place.taken_at = None
                place.was_slow = time.monotonic() - began > SLOW_SECONDS
                self.freed.notify()


def needs_a_place(request: HttpRequest) -> bool:
    """A player's own link needs none: its pages are small, or are `slow_work`. A wrong token is refused at once."""
    route = request.resolver_match.view_name if request.resolver_match else ""
    if route in ALWAYS_QUICK or (is_by_link(request) and route not in SHARED_LINKS):
        return False
    if request.method not in ("GET", "HEAD"):
        return route == "admin:login"  # Checking a password is slow on purpose.
    has_token = route.startswith("api:") and request.headers.get("Authorization", "").lower().startswith("token ")
    return not (has_token or request.user.is_authenticated)


def ending_at(deadline: float) -> Callable[..., Any]:
    def execute(run: Callable[..., Any], *query: Any) -> Any:
        if time.monotonic() > deadline:
            raise Busy
        return run(*query)

    return execute


class VisitorsShare:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response
        self.places = Places()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with ExitStack() as request.META["tilehall.place"]:
            return self.get_response(request)

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if not needs_a_place(request):
            return None
        held: ExitStack = request.META["tilehall.place"]
        try:
            held.enter_context(self.places.taken())
        except Busy:
            return busy_response(request)
        held.enter_context(connection.execute_wrapper(ending_at(time.monotonic() + DEADLINE_SECONDS)))
        return None
