"""How this app's audit entries read."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from clubs import audit
from clubs.models import AuditEntry


def players_added(entry: AuditEntry) -> str:
    count = len(entry.after or ())
    return ngettext("%(count)d player joined the club.", "%(count)d players joined the club.", count) % {"count": count}


def player_renamed(entry: AuditEntry) -> str:
    return _("%(old)s was renamed %(new)s.") % {"old": entry.before, "new": entry.after}


def entry_undone(entry: AuditEntry) -> str:
    return _("Undone: %(sentence)s") % {"sentence": audit.sentence(entry.undoes) if entry.undoes else ""}


MESSAGES: audit.Messages = {
    "club.founded": gettext_lazy("%(club)s was founded."),
    "club.changed": gettext_lazy("The club's settings were changed."),
    "player.privacy_chosen": gettext_lazy("%(name)s is now shown as %(shown)s."),
    "director.appointed": gettext_lazy("%(user)s became a director."),
    "players.added": players_added,
    "player.renamed": player_renamed,
    "entry.undone": entry_undone,
    "helper.appointed": gettext_lazy("%(user)s became a desk helper."),
    "staff.invited": gettext_lazy("An invitation link was made."),
    "staff.removed": gettext_lazy("%(user)s no longer works for the club."),
    "member.changed": gettext_lazy("The details of %(name)s were changed."),
    "member.left": gettext_lazy("%(name)s left the club."),
    "dues.changed": gettext_lazy("The dues of %(name)s were changed."),
    "players.merged": gettext_lazy("%(other)s was merged into %(name)s."),
    "player.exported": gettext_lazy("The data of %(name)s was exported."),
    "player.erased": gettext_lazy("The data of %(name)s was erased."),
}
