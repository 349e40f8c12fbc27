"""Entries that took their rating from an import. Once it is undone, those not yet paired take the rating afresh."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta

from django.db.models import QuerySet

from jobs.kinds import Attempt
from jobs.models import Job
from jobs.services import queue
from ratings.queries.current import current_ratings
from tournaments.changes.door import changing_many
from tournaments.models import Division, Entrant, Import, Tournament

RESEED = "tournaments.reseed_entries"
PAUSE = timedelta(seconds=2)


def unpaired() -> QuerySet[Entrant]:
    """In the events that this site may change."""
    entrants = Entrant.objects.filter(number=None, division__tournament__finished_at=None)
    return entrants.exclude(division__tournament__whereabouts__in=Tournament.AWAY)


def with_ratings_now(entrants: QuerySet[Entrant]) -> Iterator[tuple[Entrant, int | None]]:
    """Each with the rating that they would get if they entered now."""
    by_division: dict[Division, list[Entrant]] = defaultdict(list)
    for entrant in entrants.select_related("division__tournament"):
        by_division[entrant.division].append(entrant)
    for division, entered in by_division.items():
        event = division.tournament
        ratings = current_ratings(event.club, (one.player_id for one in entered), division.rating_pool, event.seed_list)
        yield from ((one, ratings.get(one.player_id)) for one in entered)


def entries_as_rated(batch: Import) -> dict[str, int]:
    """Before the undo: the rating of each entry that has its player's own, and not a director's figure, by id."""
    entrants = unpaired().filter(division__tournament__club=batch.club)
    entrants = entrants.exclude(division__tournament__source__batch=batch)
    return {str(one.pk): now for one, now in with_ratings_now(entrants) if now and now == one.seed_rating}


def queue_reseeding(batch: Import, entries: dict[str, int], replays: list[Job]) -> None:
    if entries:
        queue(RESEED, {"entries": entries, "after": [str(job.pk) for job in replays]}, club_id=batch.club_id)


def reseed_entries(attempt: Attempt) -> None:
    """It waits until the ratings are worked out again. An entry that has been changed or paired since stays."""
    entries: dict[str, int] = attempt.payload["entries"]
    if Job.objects.filter(pk__in=attempt.payload["after"], state__in=[Job.State.QUEUED, Job.State.RUNNING]).exists():
        attempt.repeat_in(PAUSE)
        return
    events = Tournament.objects.filter(pk__in=unpaired().filter(pk__in=entries).values("division__tournament"))
    with attempt.finishing(), changing_many(events):
        for entrant, rating in with_ratings_now(unpaired().filter(pk__in=entries)):
            if entrant.seed_rating == entries[str(entrant.pk)] != rating:
                Entrant.objects.filter(pk=entrant.pk).update(seed_rating=rating)
