"""Making one entry of two, when one person is in an event under two spellings."""

from typing import Any

from django.db.models import Q, QuerySet

from tournaments.changes.refusals import require_run_here
from tournaments.changes.sign_ups import delete_entrants
from tournaments.models import Entrant, Pairing, Tournament, Unplayed


def rounds_of(entrant: Entrant) -> set[int]:
    games = Pairing.objects.filter(Q(first=entrant) | Q(second=entrant))
    return {
        *games.values_list("round", flat=True),
        *Unplayed.objects.filter(entrant=entrant).values_list("round", flat=True),
    }


def can_be_one(kept: Entrant, duplicate: Entrant) -> bool:
    """Neither has been paired. Or both have played, never in the same round, and no schedule counts on both."""
    own, other, division = rounds_of(kept), rounds_of(duplicate), kept.division
    if not own and not other:
        return kept.is_withdrawn == duplicate.is_withdrawn and not division.tournament.is_away
    is_settled = division.tournament.finished_at or not division.rounds.filter(paired_from__isnull=False).exists()
    return bool(division == duplicate.division and own and other and own.isdisjoint(other) and is_settled)


def pointing_at(entrant: int) -> dict[str, tuple[str, QuerySet[Any]]]:
    """By a name that can be stored: each field that points at an entrant, and the rows that point at this one."""
    relations: list[Any] = [field for field in Entrant._meta.get_fields(include_hidden=True) if field.one_to_many]
    return {
        f"{relation.related_model._meta.label_lower}.{relation.field.name}": (
            relation.field.name,
            relation.related_model._base_manager.filter(**{relation.field.name: entrant}),
        )
        for relation in relations
    }


def join_entries(kept: Entrant, duplicate: Entrant) -> dict[str, list[Any]]:
    """Give the kept entry all that the other has. Return the rows moved."""
    moved = {}
    for name, (field, rows) in pointing_at(duplicate.pk).items():
        moved[name] = list(rows.values_list("pk", flat=True))
        rows.update(**{field: kept.pk})
    return moved


def part_entries(kept: int, duplicate: int, moved: dict[str, list[Any]]) -> None:
    require_run_here(Tournament.objects.get(divisions__entrants=kept))
    for name, (field, rows) in pointing_at(kept).items():
        rows.filter(pk__in=moved.get(name, ())).update(**{field: duplicate})
    parted = Entrant.objects.select_related("division__tournament").get(pk=duplicate)
    if not rounds_of(parted) and parted.division.tournament.has_begun():  # Play began without them.
        delete_entrants(Entrant.objects.filter(pk=duplicate))
