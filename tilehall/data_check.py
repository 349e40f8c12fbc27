"""Running every invariant on the site's data. The answer is kept in a file, since the check changes no data."""

import json
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from clubs.invariants import Breach, all_breaches
from jobs.kinds import Attempt
from jobs.models import Job
from jobs.services import queue
from web.one_moment import one_moment

CHECK = "site.check_data"
MOST_KEPT = 50


@dataclass(frozen=True, slots=True)
class CheckAnswer:
    at: datetime
    count: int
    breaches: list[Breach]  # The first few.


def answer_file() -> Path:
    return Path(settings.DATA_FOLDER, "data-check.json")


def check_data() -> list[Breach]:
    with one_moment():
        breaches = all_breaches()
    answer = {"at": timezone.now().isoformat(), "count": len(breaches), "breaches": breaches[:MOST_KEPT]}
    (written := answer_file().with_suffix(".part")).write_text(json.dumps(answer))
    written.replace(answer_file())
    return breaches


def last_answer() -> CheckAnswer | None:
    if not answer_file().exists():
        return None
    kept = json.loads(answer_file().read_text())
    return CheckAnswer(datetime.fromisoformat(kept["at"]), kept["count"], [Breach(*row) for row in kept["breaches"]])


def check_under_way() -> Job | None:
    return Job.objects.filter(kind=CHECK, state__in=[Job.State.QUEUED, Job.State.RUNNING]).first()


def queue_check() -> Job:
    return check_under_way() or queue(CHECK, {}, club_id=None)


def run_check(attempt: Attempt) -> None:
    check_data()
    with attempt.finishing():
        pass  # Its answer is in the file, so it has nothing to commit.
