"""Keeps a running job's lease for as long as its process lives."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error, connection

from jobs.heartbeats import note_alive
from jobs.kinds import Attempt, lane_of, lease_for

logger = logging.getLogger(__name__)
RENEW_SECONDS = 4.0


@contextmanager
def keeping_lease(attempt: Attempt) -> Iterator[None]:
    over = threading.Event()

    def renew() -> None:
        while not over.wait(RENEW_SECONDS):
            try:
                attempt.if_still_ours().update(lease_until=lease_for(attempt.job.attempts))
                note_alive(lane_of(attempt.job.kind))
            except Error as error:
                logger.warning("Job %s could not renew its lease: %s", attempt.job.pk, error)
            finally:
                connection.close()

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        over.set()
