"""How this app's audit entries read."""

from django.utils.translation import gettext_lazy as _

from clubs import audit

MESSAGES: audit.Messages = {
    "loan.offered": _("A link was made for taking the event to the venue."),
    "loan.invited": _("A link was made for publishing an event from a laptop."),
    "loan.revoked": _("A laptop's link was revoked."),
    "loan.lent": _("The event was taken to the venue."),
    "loan.published": _("The event was published from a laptop."),
    "loan.returned": _("The event was handed back."),
    "loan.recalled": _("The event was recalled from the venue."),
    "loan.kept": _("The event was kept on the laptop, without its home."),
}
