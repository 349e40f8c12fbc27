"""The tournaments that imports made, and whether each could be a club night instead."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from clubs.models import Club
from tournaments.models import Import, Pairing, Tournament

FEWEST_ALIKE = 3
OWN_PARTS = ("divisions", "source")  # Any other row that points at a tournament is something that a night lacks.


class Namesakes(NamedTuple):
    """Those with one name, which an import takes from the file or its sheet."""

    name: str
    events: list[Tournament]  # The earliest first.

    @property
    def look_like_nights(self) -> bool:
        days = [event.starts_on for event in self.events]
        return len(days) >= FEWEST_ALIKE and (days[-1] - days[0]).days < 45 * len(days)


def turnable(club: Club) -> QuerySet[Tournament]:
    """Those that would lose nothing but their name and their rounds."""
    events = club.tournaments.filter(source__batch__stage=Import.Stage.DONE, finished_at__isnull=False, whereabouts="")
    events = events.filter(pool=None, **({"is_public": True} if club.is_public else {}))
    relation: Any
    for relation in Tournament._meta.get_fields(include_hidden=True):
        if relation.auto_created and relation.related_model and relation.name not in OWN_PARTS:
            used = relation.related_model._base_manager.exclude(**{relation.field.name: None})
            events = events.exclude(pk__in=used.values(relation.field.name))
    odd = Pairing.objects.filter(
        Q(is_forfeited=True) | Q(game__seats__place=None), round__division__tournament__club=club
    )
    events = events.exclude(pk__in=odd.values("round__division__tournament"))
    return events.exclude(divisions__pool__isnull=False).exclude(divisions__prizes__isnull=False)


def turnable_by_name(club: Club) -> list[Namesakes]:
    by_name = defaultdict(list)
    for event in turnable(club).order_by("starts_on").only("name", "starts_on", "club"):
        by_name[event.name].append(event)
    return [Namesakes(*group) for group in by_name.items()]
