"""What every write to a tournament begins and ends with."""

from typing import Any
from uuid import UUID

from django.db.models import F
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.models import AuditEntry, User
from tournaments.models import Tournament
from web.refusals import Conflict

RECENT_TABLES = 60


def lock_wherever(tournament_id: UUID | str) -> Tournament:
    """Lock the whole event, as its divisions share tables, a clock and a version. Read what you need after this."""
    return Tournament.objects.select_for_update(of=["self"]).select_related("club").get(pk=tournament_id)


def lock(tournament_id: UUID | str) -> Tournament:
    """Lock it in order to change it, which only the site that runs it may do."""
    return require_run_here(lock_wherever(tournament_id))


def require_run_here(tournament: Tournament) -> Tournament:
    if tournament.whereabouts == Tournament.Whereabouts.LENT:
        raise Conflict("at_the_venue", _("Not saved: this event is being run at the venue, on a laptop."))
    if tournament.whereabouts == Tournament.Whereabouts.GIVEN_BACK:
        detail = _("Not saved: this event has gone back to its home, at %(address)s.")
        raise Conflict("given_back", detail % {"address": tournament.web_address})
    return tournament


def lock_as_director(actor: User, tournament: Tournament) -> Tournament:
    require_director(actor, tournament.club)
    return lock(tournament.pk)


def require_unfinished(tournament: Tournament) -> Tournament:
    if tournament.finished_at:
        raise Conflict("finished", _("%(name)s is finished. Reopen it first.") % {"name": tournament.name})
    return tournament


def division_gone() -> Conflict:
    return Conflict("division_gone", _("That division has been removed since."))


def tell_screens(tournament: Tournament, pairing_id: int | None = None) -> None:
    """Name the pairing if the change is only to its result, so that the phones at other tables need fetch nothing."""
    event = Tournament.objects.filter(pk=tournament.pk)
    recent = [*event.values_list("recent_tables", flat=True).get(), pairing_id][-RECENT_TABLES:] if pairing_id else []
    event.update(version=F("version") + 1, recent_tables=recent)


def log(actor: User | None, tournament: Tournament, action: str, **facts: Any) -> AuditEntry:
    """Record a change, and let the screens know that there was one."""
    tell_screens(tournament)
    return audit.record(actor, tournament.club, action, subject=tournament.subject, **facts)
