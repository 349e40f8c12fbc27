"""How this app's audit entries read."""

from django.utils.translation import gettext_lazy as _

from clubs import audit

MESSAGES: audit.Messages = {
    "night.started": _("The night of %(date)s was started."),
    "night.changed": _("The settings of the night of %(date)s were changed."),
    "night.noted": _("The paragraph on the sheet of %(date)s was changed."),
    "night.closed": _("The night of %(date)s was closed."),
    "night.reopened": _("The night of %(date)s was reopened."),
    "night.deleted": _("The night of %(date)s was deleted."),
    "night.link_revoked": _("The night of %(date)s has a new QR code."),
    "night.arrived": _("%(name)s came on %(date)s."),
    "night.attendance": _("The attendance of %(name)s on %(date)s was changed."),
    "night.reassigned": _("On %(date)s, %(name)s had been taken for %(other)s, and now has that night's games."),
    "night.game_started": _("A game was started: %(names)s."),
    "night.game_dropped": _("A game was dropped: %(names)s."),
    "night.game_vouched_for": _("A game was confirmed: %(names)s."),
    "honours.chosen": _("The club's honours were chosen."),
    "season.deleted": _("The season %(name)s was deleted."),
    "season.saved": _("The season %(name)s was saved."),
}
