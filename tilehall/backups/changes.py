"""Whether anything has changed since the last automatic copy."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db.models import Max
from django.http import HttpRequest, HttpResponse

from clubs.models import AuditEntry, Letter
from jobs import bells
from tilehall.serving.background import COPIES
from tilehall.serving.middleware import Handler


def stamp_file() -> Path:
    return Path(settings.DATA_FOLDER) / "changed"


def note_changes(get_response: Handler) -> Handler:
    """Touch a file after each write, as not every write is logged: a scoresheet's moves are not."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method not in ("GET", "HEAD", "OPTIONS") and response.status_code < 400:
            with suppress(OSError):  # The change is saved, so a full disk must not turn its answer into an error.
                stamp_file().touch()
            bells.ring(COPIES)
        return response

    return middleware


def change_mark() -> str:
    """A text that differs after every change. Jobs and commands do not touch the file, but they write to the log.

    Sending a letter does neither, and a copy that missed it would offer the letter again after a restore.
    """
    touched = stamp_file().stat().st_mtime_ns if stamp_file().exists() else 0
    last_letter = Letter.objects.aggregate(last=Max("closed_at"))["last"]
    return f"{touched} {AuditEntry.objects.values_list('pk', flat=True).first()} {last_letter}"
