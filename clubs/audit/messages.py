"""How this app's audit entries read."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from clubs import audit
from clubs.models import AuditEntry, Player


def players_added(entry: AuditEntry) -> str:
    count = len(entry.after or ())
    return ngettext("%(count)d player joined the club.", "%(count)d players joined the club.", count) % {"count": count}


def player_renamed(entry: AuditEntry) -> str:
    return _("%(old)s was renamed %(new)s.") % {"old": entry.before, "new": entry.after}


def merged_across(entry: AuditEntry) -> str:
    """By the name that is shown today, since another club may hide or erase it."""
    kept = Player.objects.filter(pk=entry.about["player"]).first()
    return _("Two records of %(name)s were merged.") % {"name": kept or "?"}


def entry_undone(entry: AuditEntry) -> str:
    return _("Undone: %(sentence)s") % {"sentence": audit.sentence(entry.undoes) if entry.undoes else ""}


MESSAGES: audit.Messages = {
    "club.founded": _("%(club)s was founded."),
    "club.changed": _("The club's settings were changed."),
    "player.privacy_chosen": _("%(name)s is now shown as %(shown)s."),
    "director.appointed": _("%(user)s became a director."),
    "players.added": players_added,
    "player.renamed": player_renamed,
    "entry.undone": entry_undone,
    "helper.appointed": _("%(user)s became a desk helper."),
    "password.reset": _("The password of %(user)s was reset at the laptop."),
    "staff.invited": _("An invitation link was made."),
    "staff.removed": _("%(user)s no longer works for the club."),
    "member.changed": _("The details of %(name)s were changed."),
    "member.left": _("%(name)s left the club."),
    "member.link_revoked": _("%(name)s has a new link to their own page; the old one no longer works."),
    "mail.written": _("Letters on their way: %(count)d."),
    "mail.withdrawn": _("Letters that will not be sent: %(count)d."),
    "dues.changed": _("The dues of %(name)s were changed."),
    "players.merged": _("%(other)s was merged into %(name)s."),
    "players.merged_across": merged_across,
    "players.merged_by_association": _("The association merged %(other)s into %(name)s."),
    "player.exported": _("The data of %(name)s was exported."),
    "player.erased": _("The data of %(name)s was erased."),
}
