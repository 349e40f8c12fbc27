"""Making a series, and choosing its events."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import audit, names
from clubs.access import require_director
from clubs.models import AuditEntry, Club, User
from series.models import Series, SeriesEvent
from series.tallies.queries import on_offer
from tournaments.models import Tournament
from web.refusals import BadInput, Conflict

MOST_PLACES, MOST_POINTS, MOST_EVENTS, HEAVIEST = 2000, 1_000_000, 500, 100
REMOVED = "series.event_removed"


def as_text(number: Decimal) -> str:
    return f"{Decimal(number).normalize():f}"


def checked(name: str, points: Sequence[Decimal], **rules: Any) -> dict[str, Any]:
    if not 1 <= len(points) <= MOST_PLACES or not all(0 <= figure <= MOST_POINTS for figure in points):
        detail = _("Give points for 1 to %(places)d places, each from 0 to %(most)d.")
        raise BadInput("bad_points", detail % {"places": MOST_PLACES, "most": MOST_POINTS}, field="points")
    if list(points) != sorted(points, reverse=True):
        raise BadInput("bad_points", _("A place cannot earn more than the one above it."), field="points")
    return {"name": names.tidy(name), "points": list(map(as_text, points)), **rules}


def log(actor: User, series: Series, action: str, **facts: Any) -> None:
    audit.record(actor, series.club, action, subject=series.subject, about={"name": series.name}, **facts)


def lock(actor: User, series: Series) -> Series:
    require_director(actor, series.club)
    if (fresh := Series.objects.select_for_update().filter(pk=series.pk).first()) is None:
        raise Conflict("series_gone", _("That series has been deleted."))
    return fresh


@transaction.atomic
def create_series(*, actor: User, club: Club, **settings: Any) -> Series:
    """`settings` are `name`, `points`, and any of `best`, `qualifiers` and `fewest_events`."""
    require_director(actor, club)
    series = club.series.create(**checked(**settings))
    log(actor, series, "series.created")
    return series


@transaction.atomic
def change_series(*, actor: User, series: Series, **settings: Any) -> None:
    series, after = lock(actor, series), checked(**settings)
    if (before := {name: getattr(series, name) for name in after}) != after:
        Series.objects.filter(pk=series.pk).update(**after)
        log(actor, series, "series.changed", before=before, after=after)


@transaction.atomic
def delete_series(*, actor: User, series: Series) -> None:
    """Its events stay as they are."""
    series = lock(actor, series)
    log(actor, series, "series.deleted")
    series.delete()


@transaction.atomic
def include_event(
    *,
    actor: User,
    series: Series,
    tournament: UUID,
    weight: Decimal | None = None,
    division_weights: Mapping[str, Decimal] | None = None,
) -> SeriesEvent:
    """Add an event, or change the weights of one that is in. A weight that is not given stays as it is."""
    series = lock(actor, series)
    event = series.events.filter(tournament=tournament).first()
    if event is None:
        if not on_offer(series).filter(pk=tournament).exists():
            detail = _("A series takes its own club's events, and the public ones of its association's clubs.")
            raise BadInput("unknown_tournament", detail, field="tournament")
        if series.events.count() >= MOST_EVENTS:
            raise BadInput("series_full", _("A series has at most %(most)d events.") % {"most": MOST_EVENTS})
        event = SeriesEvent(series=series, tournament_id=tournament)
    before, by_division = event.pk and weights_of(event), division_weights or {}
    if not all(0 <= figure <= HEAVIEST for figure in (weight or 0, *by_division.values())):
        raise BadInput("bad_weight", _("A weight is from 0 to %(most)d.") % {"most": HEAVIEST}, field="weight")
    if by_division.keys() - set(map(str, event.tournament.divisions.values_list("pk", flat=True))):
        raise BadInput("unknown_division", _("That division has been removed since."))
    event.weight = event.weight if weight is None else weight
    event.division_weights |= {division: as_text(figure) for division, figure in by_division.items()}
    if before != weights_of(event):
        event.save()
        log(actor, series, "series.changed", before=before, after=weights_of(event))
    return event


def weights_of(event: SeriesEvent) -> dict[str, Any]:
    facts = {"weight": as_text(event.weight), "division_weights": dict(event.division_weights)}
    return {"tournament_id": str(event.tournament_id), **facts}


@transaction.atomic
def remove_event(*, actor: User, series: Series, tournament: UUID) -> None:
    series = lock(actor, series)
    if event := series.events.filter(tournament=tournament).first():
        log(actor, series, REMOVED, before=weights_of(event))
        event.delete()


def bring_event_back(actor: User, entry: AuditEntry) -> None:
    series = Series.objects.filter(pk=entry.subject.partition(":")[2]).first()
    if series is None or not Tournament.objects.filter(pk=entry.before["tournament_id"]).exists():
        raise Conflict("not_undoable", _("This kind of change cannot be undone."))
    lock(actor, series).events.get_or_create(tournament_id=entry.before["tournament_id"], defaults=entry.before)
