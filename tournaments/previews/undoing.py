"""What an undo would do to an event's winners."""

from django.utils.translation import gettext as _

from clubs.audit.undo import undo_entry
from clubs.models import AuditEntry, User
from tournaments.changes.undoing import event_of
from tournaments.models import Round
from tournaments.previews.effects import preview


def winners_changed(actor: User, entry: AuditEntry) -> list[str]:
    """Only once every game is played. Until then the lead changes with each result, and the desk must be quick."""
    event = event_of(entry)
    unplayed = Round.objects.filter(division__tournament=event).exclude(state=Round.State.CLOSED)
    if not event.has_begun() or (unplayed.exists() and not event.finished_at):
        return []
    effect = preview(event, lambda: undo_entry(actor=actor, entry=entry))
    told = [
        _("If you undo this, %(name)s goes from place %(before)d to place %(after)d.") % place._asdict()
        for place in effect.places
        if 1 in (place.before, place.after)
    ]
    return told + [
        _("The prize “%(prize)s” goes to %(after)s instead of %(before)s.")
        % {"prize": prize.name, "before": prize.before or _("nobody"), "after": prize.after or _("nobody")}
        for prize in effect.prizes
    ]
