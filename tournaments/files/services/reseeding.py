"""Giving entries that are not yet paired their ratings afresh: after an undone import, a merge or a change of list."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import QuerySet

from clubs.models import Club, Player
from jobs.kinds import Attempt
from jobs.models import Job
from jobs.services import queue
from ratings.models import Rating
from ratings.queries.current import current_ratings
from ratings.services.staleness import REPLAY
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


def entries_as_rated(entrants: QuerySet[Entrant]) -> dict[str, int | None]:
    """The rating of each entry that has its player's own, and not a director's figure, by id."""
    return {str(one.pk): now for one, now in with_ratings_now(entrants) if now == one.seed_rating}


def entries_beside(batch: Import) -> dict[str, int | None]:
    """Before the undo of an import."""
    entrants = unpaired().filter(division__tournament__club=batch.club).exclude(seed_rating=None)
    return entries_as_rated(entrants.exclude(division__tournament__source__batch=batch))


def queue_reseeding(entries: dict[str, int | None], club: Club | None = None) -> None:
    if entries:
        queue(RESEED, {"entries": entries}, club_id=club.pk if club else None)


@contextmanager
def following_ratings(club: Club) -> Iterator[None]:
    """Otherwise an event would be seeded from two lists, whose scales may differ."""
    entries = entries_as_rated(unpaired().filter(division__tournament__club=club))
    yield
    queue_reseeding(entries, club)


def reseed_entries(attempt: Attempt) -> None:
    """It waits until the ratings are worked out again. An entry that has been changed or paired since stays."""
    entries: dict[str, int | None] = attempt.payload["entries"]
    if Job.objects.filter(kind=REPLAY, state__in=[Job.State.QUEUED, Job.State.RUNNING]).exists():
        attempt.repeat_in(PAUSE)
        return
    events = Tournament.objects.filter(pk__in=unpaired().filter(pk__in=entries).values("division__tournament"))
    with attempt.finishing(), changing_many(events):
        for entrant, rating in with_ratings_now(unpaired().filter(pk__in=entries)):
            if entrant.seed_rating == entries[str(entrant.pk)] != rating:
                Entrant.objects.filter(pk=entrant.pk).update(seed_rating=rating)


def reseed_after_a_merge(keep: Player, drop: Player) -> None:
    """Or after its undoing. An entry that has no rating, or has either one's, takes its player's afresh."""
    theirs = set(Rating.objects.filter(player__in=[keep, drop]).values_list("rating", flat=True))
    entrants = unpaired().filter(player__in=[keep, drop])
    queue_reseeding({str(one.pk): one.seed_rating for one in entrants if one.seed_rating in {None, *theirs}})
