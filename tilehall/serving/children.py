"""What each of the launcher's processes does first."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings


def end_with_parent() -> None:
    """Otherwise a killed launcher leaves its children serving, with nothing holding the lock."""
    parent = multiprocessing.parent_process()
    if parent is None:
        return

    def watch() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def loading_code() -> Iterator[None]:
    """Modules stay for good, so looking for garbage among them is wasted, now and at every later collection."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def load_django() -> None:
    end_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the launcher's to handle.
    if settings.DATABASES["default"]["ENGINE"].endswith("sqlite3"):
        # Django REST framework loads PostgreSQL's large driver if it can. None marks a module as not installed.
        sys.modules["django.contrib.postgres"] = None  # type: ignore[assignment]
    with loading_code():
        django.setup()
