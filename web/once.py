"""Whatever is sent twice has one effect: the repeat gets the first answer again.

A form is known by the token that `{% csrf_token %}` puts in it, together with its contents. A form that is shown again
has a new token, so a real second action works. An API call is known by its `Idempotency-Key` header.
"""

import hashlib
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.contrib import messages
from django.db import Error, IntegrityError, transaction
from django.db.models import CharField, DateTimeField
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.translation import gettext as _

from web.models import Submission
from web.prepared import Prepared
from web.refusals import refusal_response
from web.stored_answers import seal, unseal

logger = logging.getLogger(__name__)
KEPT_FOR = timedelta(days=1)
LONGEST_WORK = timedelta(seconds=30)  # A submission with no answer after this long was probably interrupted.
DOUBLE_PRESS = timedelta(seconds=5)  # Whoever repeats a form later than this is told that nothing more was done.
POLL_SECONDS = 0.05
REPEAT = "tilehall_repeat"
FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")
KEPT = Prepared(lambda key, since: Submission.objects.filter(key=key, received_at__gt=since), CharField, DateTimeField)
LAPSED = Prepared(lambda by: Submission.objects.filter(received_at__lte=by).values_list("pk")[:1], DateTimeField)


@dataclass(frozen=True, slots=True)
class Sent:
    secret: bytes
    contents: str

    @property
    def key(self) -> str:
        return hashlib.sha256(self.secret).hexdigest()


def contents_of(request: HttpRequest) -> str:
    digest = hashlib.sha256(f"{request.method} {request.get_full_path()}".encode())
    if request.content_type not in FORM_TYPES or request.method != "POST":
        digest.update(request.body)
        return digest.hexdigest()
    fields = {name: values for name, values in request.POST.lists() if name != "csrfmiddlewaretoken"}
    digest.update(repr(sorted(fields.items())).encode())
    for _name, uploads in request.FILES.lists():
        for upload in uploads:
            digest.update(repr(upload.name).encode())
            for chunk in upload.chunks():
                digest.update(chunk)
            upload.seek(0)
    return digest.hexdigest()


def identify(request: HttpRequest) -> Sent | None:
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return None
    if request.path.startswith("/api/"):
        if not (key := request.headers.get("Idempotency-Key")):
            return None
        # A phone has no token, and its link is in the path.
        sender = request.headers.get("Authorization", request.path)
        return Sent(repr([sender, key]).encode(), contents_of(request))
    if not (token := request.POST.get("once")):
        return None
    contents = contents_of(request)
    return Sent(repr([token, contents]).encode(), contents)


def claim(sent: Sent) -> Submission | None:
    """Return None if this request is the first. Otherwise wait for the first one's answer, and return its row."""
    while True:
        since = timezone.now() - KEPT_FOR
        if (earlier := KEPT.first(sent.key, since)) is None:
            try:
                with transaction.atomic():
                    if LAPSED(since):
                        Submission.objects.filter(received_at__lte=since).delete()
                    Submission.objects.create(key=sent.key, contents=sent.contents)
                return None
            except IntegrityError:
                continue  # The other press got there first.
        if earlier.answer is not None or timezone.now() - earlier.received_at > LONGEST_WORK:
            return earlier
        time.sleep(POLL_SECONDS)


def answer_again(request: HttpRequest, sent: Sent, earlier: Submission) -> HttpResponse:
    if earlier.contents != sent.contents:
        return refusal_response(request, 409, "key_reused", _("This Idempotency-Key was used for another request."))
    if earlier.answer is None:
        detail = _("This was sent before, and may have been carried out. Check, and send it afresh if it was not.")
        return refusal_response(request, 409, "outcome_unknown", detail)
    response = unseal(bytes(earlier.answer), sent.secret)
    if response.status_code == 302 and timezone.now() - earlier.received_at > DOUBLE_PRESS:
        messages.info(request, _("That form had been sent already, so nothing was done a second time."))
    return response


def repeated_as(response: HttpResponse, repeat: HttpResponse) -> HttpResponse:
    """For an answer with a part that would be large to keep, or out of date by the time of a repeat."""
    setattr(response, REPEAT, repeat)
    return response


def keep_answer(sent: Sent, response: HttpResponseBase) -> None:
    """Refusals and downloads are forgotten: they change nothing, so sending them again is safe."""
    submission = Submission.objects.filter(key=sent.key)
    try:
        if isinstance(response, HttpResponse) and response.status_code < 400:
            submission.update(answer=seal(getattr(response, REPEAT, response), sent.secret))
        else:
            submission.delete()
    except Error as error:
        # The change itself may have been saved, so its sender must still get the answer.
        logger.warning("An answer could not be kept: %s", error)


class Once:
    """It stands before the session middleware, so that a repeated answer has the first one's cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if sent := request.META.get("tilehall.claimed"):
            keep_answer(sent, response)
        return response

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if (sent := identify(request)) is None:
            return None
        if earlier := claim(sent):
            return answer_again(request, sent, earlier)
        request.META["tilehall.claimed"] = sent
        return None
