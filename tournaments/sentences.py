"""How this app's audit entries read, and which of them can be undone."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from clubs import audit, undo
from clubs.models import AuditEntry
from tournaments.models import Entrant
from tournaments.services.check_in import undo_change_of_entry
from tournaments.services.repairing import undo_repair
from tournaments.services.repairs.tables import undo_fixed_table

MOST_NAMED = 3

for action, sentence in {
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
    "repair.withdrawn": gettext_lazy("%(name)s withdrew."),
    "repair.returned": gettext_lazy("%(name)s is back, from the next round to be paired."),
    "repair.starter": gettext_lazy("%(name)s went first in round %(round)d."),
    "repair.table_moved": gettext_lazy("Round %(round)d: table %(table)d moved to table %(new)d."),
    "repair.removed": gettext_lazy("%(name)s was taken off the list of players."),
    "repair.penalty": gettext_lazy("Round %(round)d: the spread of %(name)s was adjusted by %(spread)s."),
    "repair.settings": gettext_lazy("The event's settings were changed."),
    "repair.timetable": gettext_lazy("Round %(round)d was set for %(time)s."),
    "repair.left_out": gettext_lazy("Left out as absent: %(names)s."),
    "repair.split": gettext_lazy("The divisions were split by rating: %(sizes)s."),
    "repair.entry": gettext_lazy("The entry of %(name)s was changed."),
    "repair.prize_added": gettext_lazy("A prize was added: %(prize)s."),
    "repair.prize_removed": gettext_lazy("A prize was removed: %(prize)s."),
    "repair.prize_decided": gettext_lazy("The director gave a prize (%(prize)s): %(name)s."),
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


def with_games(entry: AuditEntry, *told: str) -> str:
    games = (_("Table %(table)d: %(first)s v %(second)s.") % game for game in entry.about.get("games", ()))
    return " ".join([*told, *games])


@audit.words("repair.latecomers")
def latecomers(entry: AuditEntry) -> str:
    return with_games(entry, _("Arrived late: %(names)s.") % entry.about)


@audit.words("repair.tables_closed")
def tables_closed(entry: AuditEntry) -> str:
    return with_games(entry, _("Tables out of use: %(tables)s.") % entry.about)


@audit.words("repair.bye_moved")
def bye_moved(entry: AuditEntry) -> str:
    return with_games(entry, _("The bye in round %(round)d went to %(name)s.") % entry.about)


@audit.words("repair.paired")
def paired(entry: AuditEntry) -> str:
    meant = (
        _("%(name)s should have played %(opponent)s.") % {"name": one, "opponent": other}
        for one, other in entry.about["meant"]
    )
    told = with_games(entry, _("Round %(round)d was changed.") % entry.about, *meant)
    return f"{told} {_('%(name)s has a bye.') % {'name': entry.about['bye']}}" if entry.about["bye"] else told


@audit.words("repair.no_show")
def no_show(entry: AuditEntry) -> str:
    if entry.about["withdrawn"]:
        return str(_("Forfeited round %(round)d and withdrew: %(names)s.") % entry.about)
    return str(_("Forfeited round %(round)d: %(names)s.") % entry.about)


@audit.words("repair.missed_round")
def missed_round(entry: AuditEntry) -> str:
    outcome = Entrant.Missed(entry.about["missed_as"]).label
    return _("For %(name)s, round %(round)d counts as: %(outcome)s.") % {**entry.about, "outcome": outcome}


@audit.words("repair.table_fixed")
def table_fixed(entry: AuditEntry) -> str:
    told = _("%(name)s stays at table %(table)d.") if entry.about["table"] else _("%(name)s can play at any table.")
    return str(told % entry.about)


undo.undoes(*(action for action in audit.WORDINGS if action.startswith("repair.")))(undo_repair)
undo.undoes("repair.entry")(undo_change_of_entry)
undo.undoes("repair.table_fixed")(undo_fixed_table)
