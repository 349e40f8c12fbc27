"""The one way to change a tournament, a league or a rehearsal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import F, Model, QuerySet, UUIDField

from clubs import audit
from clubs.doors import DIRECTORS, Permission, Watch, checked_already, watch_of, watching
from clubs.locks import rely_on_members
from clubs.models import AuditEntry, User
from tournaments.changes.following import follow_own_rows
from tournaments.changes.invariants import INVARIANTS
from tournaments.changes.places import keep_within_places
from tournaments.changes.refusals import event_gone, require_run_here, require_trait, require_unfinished
from tournaments.models import Entrant, SignUp, Tournament, Trait
from web.prepared import Prepared

KIND = "tournament"
RECENT_TABLES = 60
LOCKED = Prepared(
    lambda pk: Tournament.objects.select_for_update(of=["self"]).select_related("club").filter(pk=pk).order_by(),
    UUIDField,
)


@dataclass(slots=True)
class Change:
    """An event whose door is open."""

    tournament: Tournament  # Locked. It is read again before the followers run.
    watch: Watch
    old_settings: dict[str, Any]  # Once the block has ended, only the tournament's fields that it changed.
    may_overfill: bool = False
    has_come_home: bool = False
    # What the screens are told, if that is not "anything may have changed": the pairings whose results did.
    tables: list[int | None] | None = None

    def wrote(self, *models: type[Model]) -> bool:
        """Nothing is derived while an event is away, so all of it counts as written when it comes home."""
        return self.has_come_home or self.watch.wrote(*models)

    def changed(self, *settings: str) -> bool:
        return self.has_come_home or not self.old_settings.keys().isdisjoint(settings)


# Each brings some derived data up to date, if the change touched what that follows from. None depends on another.
FOLLOWERS: list[Callable[[Change], None]] = []
FOLLOWERS_WHILE_AWAY: list[Callable[[Change], None]] = []  # Those of them whose data stays at the event's home.


@contextmanager
def changing(
    actor: User | None,
    tournament: Tournament,
    *,
    by: Permission = DIRECTORS,
    needs: Trait | None = Trait.ROUNDS,
    even_finished: bool = False,
    even_away: bool = False,
    may_overfill: bool = False,
    only_results: bool = False,
) -> Iterator[Tournament]:
    """Check permission, lock the event and give it as it now is. Read whatever else you need after that.

    Unless the arguments allow more, only a director may change an unfinished event with rounds, on the site that runs
    it. As the block ends, derived data is brought up to date, the invariants are checked and the screens are told.
    A service inside may open the same door again: its own arguments are checked, and the outermost does the rest.

    `only_results` is for a block that changes nothing but a game's scores and claims. The game's own door follows and
    checks those, and the block tells the screens with `tell_tables`.
    """
    with transaction.atomic():
        if by is not checked_already:
            by(actor, tournament.club)
        rely_on_members(tournament.club_id)
        if (locked := LOCKED.first(tournament.pk)) is None:
            raise event_gone()
        if not even_away:
            require_run_here(locked)
        if needs:
            require_trait(locked, needs)
        if not even_finished:
            require_unfinished(locked)
        with inside(locked, may_overfill=may_overfill, only_results=only_results):
            yield locked


@contextmanager
def founding(tournament: Tournament) -> Iterator[None]:
    """The door of an event that this site does not have yet. The caller has checked permission, and saves it inside."""
    with transaction.atomic():
        rely_on_members(tournament.club_id)
        with inside(tournament, may_overfill=True):
            yield


@contextmanager
def inside(tournament: Tournament, *, may_overfill: bool, only_results: bool = False) -> Iterator[None]:
    if watch := watch_of(KIND, tournament.pk):
        if watch.change:
            watch.change.may_overfill |= may_overfill
        yield
        return
    with watching(KIND, [tournament.pk], () if only_results else INVARIANTS) as watch:
        watch.change = change = Change(tournament, watch, settings_of(tournament), may_overfill)
        if only_results:
            change.tables = []
        yield
        if watch.written and not only_results:
            catch_up(change)
        tell_screens(change)


@contextmanager
def changing_many(events: QuerySet[Tournament], *, may_overfill: bool = True) -> Iterator[None]:
    """One door for all the events that a change to a player, a pool or an import reaches, wherever they are run.

    The caller has checked permission. Only the unfinished events have anything to derive.
    """
    with transaction.atomic():
        found = Tournament.objects.filter(pk__in=events.values("pk")).order_by("pk").select_for_update()
        ids = {pk for pk in found.values_list("pk", flat=True) if not watch_of(KIND, pk)}
        held = Tournament.objects.filter(pk__in=ids)
        with watching(KIND, ids, INVARIANTS) as watch:
            unfinished = held.filter(finished_at=None).select_related("club")
            changes = [Change(event, watch, settings_of(event), may_overfill) for event in unfinished]
            yield
            for change in changes if watch.written else ():
                catch_up(change)
            if watch.written:
                held.update(version=F("version") + 1, recent_tables=[])


def settings_of(tournament: Tournament) -> dict[str, Any]:
    return {column.attname: getattr(tournament, column.attname) for column in Tournament._meta.concrete_fields}


def catch_up(change: Change) -> None:
    was_away = change.old_settings["whereabouts"] in Tournament.AWAY
    if (tournament := LOCKED.first(change.tournament.pk)) is None:
        return  # The change deleted it.
    change.tournament = tournament
    change.old_settings = {name: old for name, old in change.old_settings.items() if getattr(tournament, name) != old}
    change.has_come_home = was_away and not tournament.is_away
    follow_own_rows(tournament, change.wrote)
    for follow in FOLLOWERS_WHILE_AWAY if tournament.is_away else FOLLOWERS:
        follow(change)
    if change.wrote(Entrant, SignUp) or change.changed("places"):
        keep_within_places(tournament, may_overfill=change.may_overfill or was_away)


def tell_tables(tournament: Tournament, *pairings: int | None) -> None:
    """Say that these tables' results have changed, so that the phones at other tables need fetch nothing.

    None stands for anything else. It makes no difference inside a wider change, after which every screen is told.
    """
    watch = watch_of(KIND, tournament.pk)
    if watch and watch.change and watch.change.tables is not None:
        watch.change.tables += pairings


def tell_only_tables(tournament: Tournament) -> None:
    """For a block that knows better than the door what changed, and says so with `tell_tables`."""
    watch = watch_of(KIND, tournament.pk)
    if watch and watch.change:
        watch.change.tables = []


def tell_screens(change: Change) -> None:
    """Raise the version that screens poll, by one for each table that is named."""
    tables = change.tables if change.tables is not None else [None] if change.watch.written else []
    if tables := list(dict.fromkeys(tables)):
        recent = [] if None in tables else [*change.tournament.recent_tables, *tables][-RECENT_TABLES:]
        Tournament.objects.filter(pk=change.tournament.pk).update(
            version=F("version") + len(tables), recent_tables=recent
        )


def log(actor: User | None, tournament: Tournament, action: str, **facts: Any) -> AuditEntry:
    return audit.record(actor, tournament.club, action, subject=tournament.subject, **facts)
