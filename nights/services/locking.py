"""What every write to a night begins and ends with."""

from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.links import DeadLink
from clubs.models import User
from nights.models import Night
from web.refusals import Conflict


def lock(night: Night) -> Night:
    return Night.objects.select_for_update(of=["self"]).select_related("club").get(pk=night.pk)


def lock_as_director(actor: User, night: Night) -> Night:
    require_director(actor, night.club)
    return lock(night)


def require_open(night: Night) -> None:
    if night.closed_at:
        raise Conflict("closed", _("This night is closed."))


def lock_through_link(linked: Night) -> Night:
    """`linked` is the night as it was when its link was accepted, before the lock."""
    night = lock(linked)
    if night.link_counter != linked.link_counter:
        raise DeadLink
    require_open(night)
    return night


def tell_screens(night: Night) -> None:
    Night.objects.filter(pk=night.pk).update(version=F("version") + 1)


def log(actor: User | None, night: Night, action: str, before: Any = None, after: Any = None, **about: Any) -> None:
    tell_screens(night)
    about = {"date": night.played_on, **about}
    audit.record(actor, night.club, action, subject=night.subject, about=about, before=before, after=after)
