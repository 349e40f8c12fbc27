"""How this app's audit entries read."""

from django.utils.translation import gettext_lazy as _

from clubs import audit

UNPLAYED = "league.unplayed"

MESSAGES: audit.Messages = {
    "series.created": _("The series %(name)s was made."),
    "series.changed": _("The series %(name)s was changed."),
    "series.deleted": _("The series %(name)s was deleted."),
    "series.event_removed": _("An event was taken out of the series %(name)s."),
    "league.changed": _("The league's rules were changed."),
    "fixtures.published": _("Fixtures were published for division %(division)s."),
    UNPLAYED: _("Unplayed games that were settled by the league's rule: %(count)d."),
}
