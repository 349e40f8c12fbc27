"""Limits on how often strangers may ask. A room of 2,000 shares one address, so each is sized, or keyed, for that.

They are counted in each web process's own memory, so that a Redis which is down or frozen can never hold up a result.
"""

import math
import threading
import time
from dataclasses import dataclass, field

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from tilehall.serving.middleware import Handler
from web.refusals import wants_json

MOST_KEYS = 50_000


@dataclass
class Limit:
    """A bucket that holds `burst` requests, and refills at `per_minute`."""

    burst: int
    per_minute: int
    buckets: dict[str, tuple[float, float]] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)

    def seconds_to_wait(self, key: str) -> int:
        """Take one request's share; 0 means that there was one."""
        now = time.monotonic()
        with self.lock:
            left, then = self.buckets.pop(key, (self.burst, now))
            left = min(left + (now - then) * self.per_minute / 60, self.burst)
            self.buckets[key] = (left - (left >= 1), now)
            if len(self.buckets) > MOST_KEYS:
                del self.buckets[next(iter(self.buckets))]  # The one unheard from for longest.
        return 0 if left >= 1 else math.ceil((1 - left) * 60 / self.per_minute)


class RateLimits:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response
        self.sign_ins = Limit(100, 60)  # By address. django-axes also locks out one name at one address.
        self.one_link = Limit(300, 120)  # By link: one noisy phone spoils only its own.
        self.shared_link = Limit(4000, 2000)  # By link, for those that a whole room uses.
        self.wrong_keys = Limit(30, 30)  # By address, and only ever refuses what was wrong anyway.
        self.sign_ups = Limit(2500, 20)  # By address.
        self.public_api = Limit(4000, 6000)  # By address.

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        is_wrong_token = response.status_code == 401 and "HTTP_AUTHORIZATION" in request.META
        if is_wrong_token or (response.status_code == 404 and is_by_link(request)):
            return refusal(request, self.wrong_keys, request.META.get("REMOTE_ADDR", "")) or response
        return response

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        address, name = (
            request.META.get("REMOTE_ADDR", ""),
            request.resolver_match.view_name if request.resolver_match else "",
        )
        if is_by_link(request):
            return refusal(request, self.shared_link if name in SHARED_LINKS else self.one_link, request.path)
        if request.method == "POST" and name in ("admin:login", "clubs:forgot-password", "clubs:lost-link"):
            return refusal(request, self.sign_ins, address)
        if request.method == "POST" and name.endswith(("sign-up", "sign-ups")):
            return refusal(request, self.sign_ups, address)
        if name.startswith("api:") and "HTTP_AUTHORIZATION" not in request.META:
            return refusal(request, self.public_api, address)
        return None


SHARED_LINKS = {"nights:phone", "tournaments:tablet"}


def is_by_link(request: HttpRequest) -> bool:
    return bool(request.resolver_match and {"signature", "key"} & request.resolver_match.kwargs.keys())


def refusal(request: HttpRequest, limit: Limit, key: str) -> HttpResponse | None:
    if not (seconds := limit.seconds_to_wait(key)):
        return None
    detail = _("Too many requests. Wait a moment, then try again.")
    if wants_json(request):
        response: HttpResponse = JsonResponse({"code": "throttled", "detail": detail}, status=429)
    else:
        response = render(request, "429.html", {"detail": detail}, status=429)
    response["Retry-After"] = str(seconds)
    return response
