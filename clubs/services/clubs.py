import functools
import itertools
import re
import zoneinfo
from typing import Any

from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from clubs import audit, names
from clubs.access import require_director
from clubs.models import Club, Role, User
from text.names import fold
from web.refusals import BadInput, Conflict


@functools.cache
def time_zones() -> list[str]:
    return sorted(zoneinfo.available_timezones() - {"localtime", "Factory"})


def check_time_zone(time_zone: str) -> None:
    if time_zone not in time_zones():
        detail = _("There is no time zone called %(zone)s.") % {"zone": time_zone}
        raise BadInput("unknown_time_zone", detail, field="time_zone")


def free_slug(name: str) -> str:
    stem = slugify(fold(name))[:50].strip("-") or "club"
    taken = set(Club.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    candidates = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(slug for slug in candidates if slug not in taken)


def may_found(user: User) -> bool:
    return user.is_superuser or user.roles.filter(kind=Role.Kind.DIRECTOR).exists()


@transaction.atomic
def found_club(*, actor: User, name: str, slug: str = "", time_zone: str = "UTC") -> Club:
    if slug and not re.fullmatch(r"[-a-zA-Z0-9_]{1,60}", slug):
        raise BadInput("bad_slug", _("A club's slug has up to 60 plain letters, digits and hyphens."), field="slug")
    if Club.objects.filter(slug=slug).exists():
        raise Conflict("slug_taken", _("Another club has the slug %(slug)s.") % {"slug": slug}, field="slug")
    check_time_zone(time_zone)
    club = Club.objects.create(name=names.tidy(name), slug=slug or free_slug(name), time_zone=time_zone)
    Role.objects.create(club=club, user=actor, kind=Role.Kind.DIRECTOR)
    audit.record(actor, club, "club.founded", about={"club": club.name})
    return club


@transaction.atomic
def change_club(*, actor: User, club: Club, name: str, time_zone: str, **details: Any) -> None:
    """`details` are any of `is_public`, `meets_on`, `meets_at`, `venue` and `about`."""
    require_director(actor, club)
    check_time_zone(time_zone)
    after = {"name": names.tidy(name), "time_zone": time_zone, **details}
    before = {field: getattr(club, field) for field in after}
    if before != after:
        Club.objects.filter(pk=club.pk).update(**after)
        audit.record(actor, club, "club.changed", before=before, after=after)
