"""The one way to change a club night."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from clubs import audit
from clubs.doors import DIRECTORS, Permission, checked_already, watch_of, watching
from clubs.links import DeadLink
from clubs.locks import rely_on_members
from clubs.models import User
from games.models import Result, Seat
from nights.invariants import INVARIANTS
from nights.models import Attendance, Night, NightGame
from nights.services.rating import rate_if_changed
from web.refusals import Conflict


@contextmanager
def changing_night(
    actor: User | None,
    night: Night,
    *,
    by: Permission = DIRECTORS,
    even_closed: bool = False,
    only_a_game: bool = False,
) -> Iterator[Night]:
    """Check permission, lock the night and give it as it now is. By default only a director changes an open night.

    As the block ends, a closed night's ratings are brought up to date, the invariants are checked and the screens are
    told. `only_a_game` is for a game's own door: a move on its scoresheet is no news to the night's screens.
    """
    with transaction.atomic():
        by(actor, night.club)
        rely_on_members(night.club_id)
        rows = Night.objects.select_for_update(of=["self"]).select_related("club").filter(pk=night.pk)
        if (locked := rows.first()) is None:
            raise Conflict("night_gone", _("That night has been deleted since."))
        if locked.closed_at and not even_closed:
            raise Conflict("closed", _("This night is closed."))
        if watch_of("night", night.pk):
            yield locked
            return
        with watching("night", [night.pk], INVARIANTS) as watch:
            yield locked
            if watch.wrote(Attendance, NightGame, Seat) and (now := rows.first()):
                rate_if_changed(now)
            if watch.wrote(Result) if only_a_game else watch.written:
                tell_screens(night)


@contextmanager
def changing_through_link(linked: Night) -> Iterator[Night]:
    """`linked` is the night as it was when its link was accepted, before the lock."""
    with changing_night(None, linked, by=checked_already, even_closed=True) as night:
        if night.link_counter != linked.link_counter:
            raise DeadLink
        if night.closed_at:
            raise Conflict("closed", _("Not saved, because this night is closed. Give your scores to the director."))
        yield night


@contextmanager
def changing_nights(nights: QuerySet[Night]) -> Iterator[None]:
    """One door for all the nights that a change to a player or a pool reaches, or for a night that is being made."""
    with transaction.atomic():
        found = Night.objects.filter(pk__in=nights.values("pk")).order_by("pk").select_for_update()
        ids = list(found.values_list("pk", flat=True))
        with watching("night", ids, INVARIANTS) as watch:
            yield
            if watch.written:
                Night.objects.filter(pk__in=ids).update(version=F("version") + 1)


def tell_screens(night: Night) -> None:
    Night.objects.filter(pk=night.pk).update(version=F("version") + 1)


def log(actor: User | None, night: Night, action: str, before: Any = None, after: Any = None, **about: Any) -> None:
    about = {"date": night.played_on, **about}
    audit.record(actor, night.club, action, subject=night.subject, about=about, before=before, after=after)
