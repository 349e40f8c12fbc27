"""How this app's audit entries read."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from clubs import audit
from clubs.models import AuditEntry

MOST_NAMED = 3

for action, sentence in {
    "tournament.created": _("%(name)s was set up."),
    "tournament.finished": _("%(name)s was finished."),
    "tournament.reopened": _("%(name)s was reopened."),
    "entrant.withdrawn": _("%(name)s withdrew."),
    "entrant.removed": _("%(name)s was taken off the list of players."),
    "round.paired": _("Round %(round)d of division %(division)s was paired as a draft."),
    "round.published": _("Round %(round)d of division %(division)s was published."),
    "round.started": _("Round %(round)d of division %(division)s was started."),
    "draft.swapped": _("%(one)s and %(other)s changed places in the draft of round %(round)d."),
    "clock.paused": _("The clock of round %(round)d was paused."),
    "clock.resumed": _("The clock of round %(round)d was restarted."),
    "clock.extended": _("Round %(round)d was extended by %(minutes)d min."),
}.items():
    audit.words_as(action, sentence)


@audit.words("entrants.added")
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
