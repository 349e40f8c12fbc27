"""How this app's audit entries read."""

from django.utils.translation import gettext_lazy as _

from clubs import audit
from clubs.models import AuditEntry


def walk_in_named(entry: AuditEntry) -> str:
    if entry.about["other"]:
        return str(_("The walk-in %(name)s is %(other)s.") % entry.about)
    return str(_("The walk-in %(name)s is a newcomer.") % entry.about)


MESSAGES: audit.Messages = {
    "loan.offered": _("A link was made for taking the event to the venue."),
    "loan.invited": _("A link was made for publishing an event from a laptop."),
    "loan.revoked": _("A laptop's link was revoked."),
    "loan.lent": _("The event was taken to the venue."),
    "loan.published": _("The event was published from a laptop."),
    "loan.returned": _("The event was handed back."),
    "loan.recalled": _("The event was recalled from the venue."),
    "loan.sent_again": _("The laptop sent the event to its home again."),
    "loan.unsent": _("The home lacked this change from the laptop: %(told)s"),
    "loan.replaced": _("The laptop's copy replaced this change at the home: %(told)s"),
    "loan.name_corrected": _("At the venue, the name %(other)s was corrected to %(name)s."),
    "loan.scores_refused": _("%(name)s sent %(score)d–%(against)d to the web, for a game that was not being played."),
    "loan.disputed": _(
        "The event is not finished or rated yet, because scores that were sent to the web dispute a result."
    ),
    "loan.paid_once": _("Both sites noted the same payment or refund for %(name)s, so it counts once."),
    "loan.maybe_paid_once": _(
        "Both sites noted payments by %(name)s, which add up to more than the fee. "
        "If it was the same money, note a refund under Fees."
    ),
    "loan.withdrew": _("%(name)s withdrew on the web."),
    "loan.walk_in_named": walk_in_named,
    "loan.kept": _("The event was kept on the laptop, without its home."),
}
