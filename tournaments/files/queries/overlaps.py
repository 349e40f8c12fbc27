"""Events in an upload that the club has in another state: further on, corrected, or run here and exported."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from clubs.models import Club
from games.models import Seat
from text.likeness import likeness_key
from tournaments.files.night_store import Book
from tournaments.formats.events import FileEvent
from tournaments.models import Import, Trait


def overlaps(club: Club, events: Mapping[str, FileEvent], book: Book | None) -> dict[str, dict[str, Any]]:
    """By fingerprint, the tournament or the night that has most of an event's games, and how many it lacks."""
    found = overlapping_tournaments(club, events)
    for key, event in events.items():
        if book and (known := book.as_known(event)):
            if key not in found and event.played_on and known.at_nights > known.new:
                name = _("the club night of %(date)s") % {"date": date_format(event.played_on)}
                found[key] = {"tournament": None, "name": name, "import": None}
            if key in found and (known.at_nights or known.elsewhere):
                found[key]["new_games"] = known.new
    return found


def overlapping_tournaments(club: Club, events: Mapping[str, FileEvent]) -> dict[str, dict[str, Any]]:
    """By fingerprint, the club's tournament in whose first round most of the same players had the same scores."""
    key_of = cache(likeness_key)
    kept = club.tournaments.having(Trait.REAL).filter(Q(source=None) | Q(source__batch__stage=Import.Stage.DONE))
    path = "game__pairing__round__division__tournament"
    seats = Seat.objects.filter(**{f"{path}__in": kept}, game__pairing__round__number=1).exclude(score=None)
    scored_in: dict[tuple[str, int], set[UUID]] = defaultdict(set)
    sizes: Counter[UUID] = Counter()
    for tournament, name, score in seats.order_by().values_list(path, "player__full_name", "score") if events else ():
        scored_in[key_of(name), score].add(tournament)
        sizes[tournament] += 1
    twins: dict[str, UUID] = {}
    for fingerprint, event in events.items() if sizes else ():
        opening = {
            (key_of(person.name), entry.score)
            for division in event.divisions
            for person in division.people
            if (entry := person.entries.get(1)) and entry.opponent and entry.score is not None
        }
        shared = Counter(tournament for seat in opening for tournament in scored_in.get(seat, ()))
        for tournament, count in shared.most_common():
            if 2 * count > min(len(opening), sizes[tournament]):
                twins.setdefault(fingerprint, tournament)
    facts = {pk: rest for pk, *rest in kept.filter(pk__in=twins.values()).values_list("pk", "name", "source__batch")}
    return {key: {"tournament": str(pk), "name": facts[pk][0], "import": facts[pk][1]} for key, pk in twins.items()}
