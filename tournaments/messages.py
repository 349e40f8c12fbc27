"""How this app's audit entries read."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from clubs import audit
from clubs.models import AuditEntry

MOST_NAMED = 3


def entrants_added(entry: AuditEntry) -> str:
    names = entry.about["names"]
    facts = {**entry.about, "names": ", ".join(names), "count": len(names)}
    if len(names) <= MOST_NAMED:
        return _("Entered in division %(division)s: %(names)s.") % facts
    told = ngettext(
        "%(count)d player entered division %(division)s.",
        "%(count)d players entered division %(division)s.",
        len(names),
    )
    return told % facts


MESSAGES: audit.Messages = {
    "tournament.created": gettext_lazy("%(name)s was set up."),
    "sign_up.opened": gettext_lazy("Sign-up is open."),
    "sign_up.closed": gettext_lazy("Sign-up is closed."),
    "tournament.finished": gettext_lazy("%(name)s was finished."),
    "tournament.reopened": gettext_lazy("%(name)s was reopened."),
    "tournament.deleted": gettext_lazy("%(name)s was deleted."),
    "rehearsal.discarded": gettext_lazy("%(name)s was deleted."),
    "copy.left_out": gettext_lazy("Left out, as no longer members: %(names)s."),
    "announcement.changed": gettext_lazy("The announcement was changed."),
    "entrant.removed": gettext_lazy("%(name)s was taken off the list of players."),
    "entrant.checked_in": gettext_lazy("%(name)s checked in."),
    "entrant.checked_out": gettext_lazy("%(name)s is not here after all."),
    "entrant.paid": gettext_lazy("%(name)s paid."),
    "entrant.unpaid": gettext_lazy("%(name)s has not paid after all."),
    "link.revoked": gettext_lazy("%(name)s has a new QR code; the old one no longer works."),
    "tablet.revoked": gettext_lazy("The check-in tablet has a new link; the old one no longer works."),
    "codes.printed": gettext_lazy("QR codes were printed for %(address)s."),
    "round.paired": gettext_lazy("Round %(round)d of division %(division)s was paired as a draft."),
    "round.published": gettext_lazy("Round %(round)d of division %(division)s was published."),
    "round.started": gettext_lazy("Round %(round)d of division %(division)s was started."),
    "round.kept": gettext_lazy("Round %(round)d of division %(division)s keeps its pairings."),
    "round.unpublished": gettext_lazy("Round %(round)d of division %(division)s was taken back, to be paired again."),
    "draft.swapped": gettext_lazy("%(one)s and %(other)s changed places in the draft of round %(round)d."),
    "clock.paused": gettext_lazy("The clock of round %(round)d was paused."),
    "clock.resumed": gettext_lazy("The clock of round %(round)d was resumed."),
    "clock.shortened": gettext_lazy("Round %(round)d was shortened by %(minutes)d min."),
    "clock.extended": gettext_lazy("Round %(round)d was extended by %(minutes)d min."),
    "entrants.added": entrants_added,
    "import.stored": gettext_lazy("Imported %(name)s."),
}
