"""Slow work in a request, kept out of the desk's way.

A web process has a few threads, and only one of them runs Python at any moment. So one request at a time does slow
work, one more may wait for it, and the rest are refused at once. The work has a deadline, and stands still while any
ordinary request is being answered:

    with slow_work() as pause:
        for step in steps:
            pause()
            ...
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from web.refusals import TooMany, refusal_response, wants_json

DEADLINE_SECONDS = 5.0  # With the wait, this is under the eight seconds for which a page waits for an answer.
LONGEST_WAIT_SECONDS = 2.0
SLICE_SECONDS = 0.001  # Left to itself, Python lets another thread run only every 5 ms.
# On a site that is never quiet, slow work still gets one share of the time in six.
LONGEST_PAUSE_SECONDS, SHARE_SECONDS = 0.1, 0.02
RETRY_SECONDS = 2

places = threading.BoundedSemaphore(2)
working = threading.Lock()
answering: set[int] = set()  # The threads that are answering ordinary requests.
answering_changed = threading.Condition()


class Busy(TooMany):
    """The work could not start, or could not finish in time."""

    def __init__(self) -> None:
        super().__init__("busy", _("The site is busy. Try again in a moment."))


def busy_response(request: HttpRequest) -> HttpResponse:
    """A browser that only asked for a page asks again by itself."""
    busy = Busy()
    if request.method == "GET" and not wants_json(request):
        response = render(request, "web/busy.html", status=busy.status)
        response["Refresh"] = str(RETRY_SECONDS)
    else:
        response = refusal_response(request, busy.status, busy.code, busy.detail)
    response["Retry-After"] = str(RETRY_SECONDS)
    return response


def set_answering(is_answering: bool) -> None:
    with answering_changed:
        if is_answering:
            answering.add(threading.get_ident())
        else:
            answering.discard(threading.get_ident())
            answering_changed.notify_all()


class Pace:
    def __init__(self, seconds: float) -> None:
        self.runs_until = time.monotonic()
        self.deadline = self.runs_until + seconds

    def pause(self) -> None:
        """Let other requests go first. Raise Busy once the deadline has passed."""
        now = time.monotonic()
        if now >= self.deadline:
            raise Busy
        if now >= self.runs_until:
            time.sleep(0)  # A request that has just arrived can be counted only once its thread has run.
            with answering_changed:
                is_quiet = answering_changed.wait_for(lambda: not answering, LONGEST_PAUSE_SECONDS)
            self.runs_until = time.monotonic() + (SLICE_SECONDS if is_quiet else SHARE_SECONDS)


@contextmanager
def slow_work(seconds: float = DEADLINE_SECONDS) -> Iterator[Callable[[], None]]:
    """Yield a function for the work to call often. Raise Busy if there is no room. Hold no database lock in it."""
    if not places.acquire(blocking=False):
        raise Busy
    was_answering = threading.get_ident() in answering
    set_answering(False)
    try:
        if not working.acquire(timeout=LONGEST_WAIT_SECONDS):
            raise Busy
        try:
            yield Pace(seconds).pause
        finally:
            working.release()
    finally:
        set_answering(was_answering)
        places.release()


class GiveWay:
    """Middleware that counts the requests for which slow work stands still, and answers those that were refused."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        set_answering(True)
        try:
            return self.get_response(request)
        finally:
            set_answering(False)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return busy_response(request) if isinstance(error, Busy) else None
