"""A thread of the web process, which calls the background processes for work that falls due or lost its bell.

It also keeps a laptop awake during play.
"""

import logging
import time

from django.conf import settings
from django.db import Error, close_old_connections
from django.utils import timezone

from jobs import bells
from jobs.heartbeats import note_alive
from jobs.kinds import lane_of
from jobs.models import Job, Lane
from jobs.running import pressing_jobs
from tilehall.backups.automatic import is_behind
from tilehall.laptop.awake import Vigil
from tilehall.serving.background import COPIES

logger = logging.getLogger(__name__)
PATROL_SECONDS = 10


def call_for_jobs(*, trusts_leases: bool) -> None:
    """A lane with nothing to do counts as alive. One that has work must be heard from itself."""
    jobs = pressing_jobs()
    if trusts_leases:
        jobs = jobs.exclude(state=Job.State.RUNNING, lease_until__gt=timezone.now())
    called = {lane_of(kind) for kind in jobs.order_by().values_list("kind", flat=True).distinct()}
    for lane in called:
        bells.ring(lane)
    note_alive(*(lane for lane in Lane.values if lane not in called))


def patrol_for_ever() -> None:
    trusts_leases = False  # Whatever was running before this start has probably died.
    vigil = Vigil()
    while True:
        try:
            if settings.ON_LAPTOP and settings.KEEP_AWAKE and not settings.IN_CONTAINER:
                vigil.look(time.time())
            if not settings.REDIS_URL:
                call_for_jobs(trusts_leases=trusts_leases)
            trusts_leases = True
            if is_behind():  # Last, so that a folder of copies that cannot be read holds up no job.
                bells.ring(COPIES)
        except (Error, OSError) as error:
            logger.warning("Could not look for waiting work, and will try again: %s", error)
        close_old_connections()
        time.sleep(PATROL_SECONDS)
